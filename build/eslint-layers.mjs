import { isBuiltin } from 'node:module'
import { dirname, relative, resolve, sep } from 'node:path'
import { ROOT } from './setup/process.mjs'

const DOMAIN = 'electron/domain'
const BACK_END = [DOMAIN, 'electron/sheets', 'electron/server', 'electron/client']

/**
 * What each folder may import, besides itself, `resources` and npm packages.
 * @type {Record<string, { code: string[], types?: string[] }>}
 */
const LAYERS = {
  [DOMAIN]: { code: [] },
  'electron/sheets': { code: [DOMAIN, 'node'] },
  'electron/server': { code: [DOMAIN, 'electron/sheets', 'node'] },
  'electron/client': { code: [DOMAIN, 'node'] },
  'electron/main': { code: [DOMAIN, 'electron/client', 'preload', 'node', 'electron'] },
  'electron/workers': { code: [...BACK_END, 'node'], types: ['electron'] },
  'electron/cli': { code: [...BACK_END, 'node'] },
  preload: { code: [DOMAIN, 'electron'] },
  renderer: { code: [DOMAIN], types: ['preload'] },
}

/** @param {string} file */
function layerOf(file) {
  const path = relative(ROOT, file).replaceAll(sep, '/')
  return [...Object.keys(LAYERS), 'resources'].find((layer) => path.startsWith(`${layer}/`)) ?? path
}

/**
 * @param {string} specifier
 * @param {string} file
 */
function targetOf(specifier, file) {
  if (specifier.startsWith('.')) return layerOf(resolve(dirname(file), specifier))
  if (isBuiltin(specifier)) return 'node'
  return /^electron($|\/)/.test(specifier) ? 'electron' : null
}

/** @type {import('eslint').Rule.RuleModule} */
export const layersRule = {
  meta: { type: 'problem', schema: [], messages: { crossing: '{{layer}} may not import {{target}}.' } },
  create(context) {
    const layer = layerOf(context.filename)
    const allowed = LAYERS[layer]
    if (!allowed) return {}
    const always = [layer, 'resources', 'package.json', ...allowed.code]

    /** @param {import('eslint').Rule.Node} node */
    const check = (node) => {
      const source = 'source' in node ? node.source : null
      if (source?.type !== 'Literal' || typeof source.value !== 'string') return
      const target = targetOf(source.value, context.filename)
      if (!target || always.includes(target)) return
      const typeOnly = /^(import|export) type /.test(context.sourceCode.getText(node))
      if (typeOnly && allowed.types?.includes(target)) return
      context.report({ node: source, messageId: 'crossing', data: { layer, target } })
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    }
  },
}
