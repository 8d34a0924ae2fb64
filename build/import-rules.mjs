// What may import what, for dependency-cruiser. Imports of types count like any other.
const DOMAIN = 'electron/domain'
const DISK = 'electron/disk'
const BACK_END = [DOMAIN, DISK, 'electron/sheets', 'electron/server', 'electron/client']
const ELECTRON = '(^|/)node_modules/electron/'

/**
 * What each layer may import, besides itself, `resources` and npm packages. Of `types` it may import types alone.
 * @type {Record<string, { code: string[], types?: string[] }>}
 */
const LAYERS = {
  [DOMAIN]: { code: [] },
  [DISK]: { code: [DOMAIN] },
  'electron/sheets': { code: [DOMAIN] },
  'electron/server': { code: [DOMAIN, DISK, 'electron/sheets'] },
  'electron/client': { code: [DOMAIN, DISK] },
  'electron/main': { code: [DOMAIN, DISK, 'electron/client', 'preload', 'node_modules/electron'] },
  'electron/workers': { code: BACK_END, types: ['node_modules/electron'] },
  'electron/cli': { code: BACK_END },
  preload: { code: [DOMAIN, 'node_modules/electron'] },
  renderer: { code: [DOMAIN], types: ['preload'] },
}

/** Inside these, a folder imports only from the lines above its own. The files beside the folders join them up. */
const LINES = {
  'electron/server': [
    ['platform'],
    ['store'],
    ['people', 'reference'],
    ['specimens'],
    ['reports', 'exchange'],
  ],
  renderer: [['ui'], ['features'], ['app']],
}

/** @param {string[]} folders */
const inside = (folders) => folders.map((folder) => `^${folder}/`)

/** @type {import('dependency-cruiser').IForbiddenRuleType[]} */
const layerRules = Object.entries(LAYERS).flatMap(([layer, { code, types = [] }]) => {
  const from = { path: `^${layer}/` }
  const others = {
    path: [...inside(['electron', 'preload', 'renderer', 'build', 'tests']), ELECTRON],
    pathNot: inside([layer, ...code, ...types]),
  }
  const typesOnly = { path: inside(types), dependencyTypesNot: /** @type {['type-only']} */ (['type-only']) }
  return [
    { name: 'layers', from, to: others },
    ...(types.length > 0 ? [{ name: 'types-only', from, to: typesOnly }] : []),
  ]
})

const lineRules = Object.entries(LINES).flatMap(([root, lines]) =>
  lines.flatMap((line, at) =>
    line.map((group) => ({
      name: 'lines',
      from: { path: `^${root}/${group}/` },
      to: {
        path: `^${root}/`,
        pathNot: inside([group, ...lines.slice(0, at).flat()].map((name) => `${root}/${name}`)),
      },
    })),
  ),
)

/** @type {import('dependency-cruiser').IForbiddenRuleType[]} */
const otherRules = [
  {
    name: 'no-node',
    from: { path: inside([DOMAIN, 'preload', 'renderer']) },
    to: { dependencyTypes: ['core'] },
  },
  {
    name: 'folder-circle',
    comment: 'Move what both folders need to a third one, or into the one that the other is built on.',
    scope: 'folder',
    from: {},
    to: { circular: true },
  },
  {
    name: 'inner-folder',
    comment: 'A folder inside a feature is private. A circle that entered the feature there would go unseen.',
    from: { path: '^(electron/server/[^/]+|electron/(?!server/)[^/]+|renderer/[^/]+)/([^/]+)/' },
    to: { path: '^$1/[^/]+/[^/]+/', pathNot: '^$1/$2/' },
  },
]

/** @type {import('dependency-cruiser').IConfiguration} */
export default {
  forbidden: [...layerRules, ...lineRules, ...otherRules].map((rule) => ({ ...rule, severity: 'error' })),
  options: {
    doNotFollow: { path: 'node_modules' },
    preserveSymlinks: true,
    tsPreCompilationDeps: true,
    skipAnalysisNotInRules: true,
  },
}
