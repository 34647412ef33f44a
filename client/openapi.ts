// Packaging replaces this file's declarations with types generated from the OpenAPI document, so that they are
// never out of step with the routes. Nothing in this repository calls the API through them.
export type paths = Record<string, never>;
export type components = { schemas: Record<string, never> };
