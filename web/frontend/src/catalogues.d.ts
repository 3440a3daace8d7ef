// What build.mjs makes of a gettext catalogue.

declare module "*.po" {
  /** For each English text, its translation or its plural forms. */
  export type Catalogue = Record<string, string[] | undefined>;
  const catalogue: Catalogue;
  export default catalogue;
}
