declare const PACKAGE_VERSION: string;

/** Set by the build, from package.json. */
export const VERSION: string = PACKAGE_VERSION;
