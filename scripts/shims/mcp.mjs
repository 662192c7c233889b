// The MCP SDK's runtime shims without Ajv, a third of its size. Ajv checks only the answers to elicitation forms,
// and byheart sends none.
export { default as process } from 'node:process';
export class DefaultJsonSchemaValidator {}
