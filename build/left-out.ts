/** Stands in for the modules of `LEFT_OUT`, in `electron.vite.config.ts`. */
function leftOut(): never {
  throw new Error('This library was left out of the bundle: see LEFT_OUT in electron.vite.config.ts')
}

export { leftOut as Ajv2020, leftOut as default }
