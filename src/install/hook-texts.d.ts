// The build turns each file under hooks/ into its text.
declare module '*.md' {
  const text: string;
  export default text;
}
declare module '*.sh' {
  const text: string;
  export default text;
}
declare module '*.yml' {
  const text: string;
  export default text;
}
declare module '*/opencode-plugin.js' {
  const text: string;
  export default text;
}
