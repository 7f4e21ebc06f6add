/** Tests of the built command must not meet a stale build. */
export default async function setup() {
  await import('../../esbuild.config.js');
}
