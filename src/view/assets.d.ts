declare module '*.css' {
  const text: string;
  export default text;
}
// The suffix keeps tsc from taking the import for the module itself; the build ignores it.
declare module '*?bundle' {
  const script: string;
  export default script;
}
