import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { assayProblems, assayRulesSchema } from '../../electron/domain/runs/assay.ts'
import { benchMapHtml } from '../../electron/domain/runs/bench-map.ts'
import { judgeRun, toRepeat } from '../../electron/domain/runs/calls.ts'
import { inFormat, layOut, withControls } from '../../electron/domain/runs/fill.ts'
import { formatOf, matchFile, withoutDefaultNames } from '../../electron/domain/runs/match-file.ts'
import { readingSheet } from '../../electron/domain/runs/reading-sheet.ts'
import { readPlate } from '../../electron/sheets/plate/read-plate.ts'
import { CONTROLS, DUPLEX } from '../support/runs.ts'
import { SKIP_TEST_DATA, testData } from '../support/test-data.ts'

const rulesWith = (changes = {}) => assayRulesSchema.parse({ ...DUPLEX, name: 'Duplex', ...changes })
const RULES = rulesWith()
const [ALFA, , CI] = RULES.targets
const doubted = (cq) => ({ cq, doubted: true })
const omitted = (cq) => ({ cq, omitted: true })

/** One tube, a well for each `[Alfa, CI]`. Undefined is no reading. */
function judge(
  replicates,
  { cn = null, cp = 24, overrules = [], wells: controls = CONTROLS, ...changes } = {},
) {
  const reading = (well, target, value) =>
    value === undefined
      ? []
      : { well, target, ...(value !== null && typeof value === 'object' ? value : { cq: value }) }
  const wells = replicates.map((_, at) => ({ well: `A${at + 1}`, kind: 'tube', uuid: 'tubo' }))
  const readings = [
    ...replicates.map(([alfa, ci], at) => [
      reading(`A${at + 1}`, 'Alfa', alfa),
      reading(`A${at + 1}`, 'CI', ci),
    ]),
    [reading('H11', 'Alfa', cn), reading('H12', 'Alfa', cp)],
  ].flat(2)
  return judgeRun({
    rules: rulesWith({ targets: [ALFA, CI], ...changes }),
    wells: [...wells, ...controls],
    readings,
    overrules,
  })
}

describe('calls', () => {
  // prettier-ignore
  test.each([
    ['a Ct at the cut-off', [[36, 26]], {}, 'positivo', 36, null],
    ['a Ct just past it', [[36.01, 26]], {}, 'inconclusivo', 36.01, 'Ct na faixa duvidosa'],
    ['a Ct at the end of the doubtful range', [[39, 26]], {}, 'inconclusivo', 39, 'Ct na faixa duvidosa'],
    ['a Ct past that range', [[39.1, 26]], {}, 'negativo', null, null],
    ['no amplification', [[null, 33]], {}, 'negativo', null, null],
    ['a late internal control', [[null, 33.1]], {}, 'inconclusivo', null, 'O controle interno falhou'],
    ['no internal control', [[null, null]], {}, 'inconclusivo', null, 'O controle interno falhou'],
    ['a doubted internal control', [[null, doubted(26)]], {}, 'inconclusivo', null, 'O controle interno falhou'],
    ['an omitted internal control', [[null, omitted(26)]], {}, 'inconclusivo', null, 'Controle interno sem leitura'],
    ['a positive with no internal control', [[20, null]], {}, 'positivo', 20, null],
    ['an internal control in a well apart', [[null, undefined], [undefined, 26]], {}, 'negativo', null, null],
    ['one that failed there', [[null, undefined], [undefined, null]], {}, 'inconclusivo', null, 'O controle interno falhou'],
    ['a Ct that the instrument doubts', [[doubted(20), 26]], {}, 'inconclusivo', 20, 'O equipamento pôs a amplificação em dúvida'],
    ['replicates that agree', [[24, 26], [25, 26]], {}, 'positivo', 24.5, null],
    ['replicates that disagree', [[24, 26], [null, 26]], {}, 'inconclusivo', 24, 'Réplicas discordantes'],
    ['an omitted replicate', [[omitted(24), 26], [null, 26]], {}, 'negativo', null, null],
    ['only omitted wells', [[omitted(24), 26]], {}, null, null, 'Omitido no equipamento'],
    ['a majority', [[24, 26], [38, 26], [26, 26]], { replicates: 'majority' }, 'positivo', 25, null],
    ['a tie', [[24, 26], [null, 26]], { replicates: 'majority' }, 'inconclusivo', 24, 'Réplicas discordantes'],
    ['one positive where one is enough', [[24, 26], [null, 26]], { replicates: 'any' }, 'positivo', 24, null],
    ['a doubt beside a negative there', [[38, 26], [null, 26]], { replicates: 'any' }, 'inconclusivo', 38, 'Réplicas discordantes'],
  ])('%s', (_, replicates, options, result, cq, reason) => {
    expect(judge(replicates, options).verdicts).toMatchObject([{ result, cq, reason }])
  })

  const RANGED = { targets: [{ ...ALFA, control_min_ct: 22, control_max_ct: 26 }, CI] }
  // prettier-ignore
  test.each([
    [{ cn: 41 }, 'Controle negativo falhou em H11 (Ct 41).'],
    [{ cn: 41, negative_control: 'negative' }, undefined],
    [{ cn: 38, negative_control: 'negative' }, 'Controle negativo falhou em H11 (Ct 38).'],
    [{ cp: null }, 'Controle positivo falhou em H12 (sem amplificação).'],
    [{ cp: 37 }, 'Controle positivo falhou em H12 (Ct 37).'],
    [{ cp: doubted(24) }, 'Controle positivo falhou em H12 (Ct 24, duvidoso).'],
    [{ cp: 21, ...RANGED }, 'Controle positivo falhou em H12 (Ct 21).'],
    [{ cp: 27, ...RANGED }, 'Controle positivo falhou em H12 (Ct 27).'],
    [{ cp: 26, ...RANGED }, undefined],
    [{ cn: omitted(20) }, 'Controle negativo sem leitura.'],
    [{ cn: omitted(20), needs_negative_control: false }, undefined],
    [{ cn: 20, needs_negative_control: false }, 'Controle negativo falhou em H11 (Ct 20).'],
    [{ wells: [CONTROLS[0], { ...CONTROLS[1], target: 'Beta' }] }, 'Controle positivo sem leitura.'],
  ])('controls %j', (options, why) => {
    const { blocked, verdicts } = judge([[20, 26]], options)
    expect(blocked.get('Alfa')).toBe(why)
    expect(verdicts[0].result).toBe(why ? null : 'positivo')
  })

  test('a person overrules a call, but never a failed control', () => {
    const overrules = [{ subject: 'tubo', target: 'Alfa', result: 'negativo' }]
    expect(judge([[38, 26]], { overrules }).verdicts).toMatchObject([
      { proposed: 'inconclusivo', result: 'negativo', cq: null },
    ])
    const { verdicts } = judge([[38, 26]], { overrules, cp: null })
    expect(verdicts[0].result).toBeNull()
    expect(toRepeat(verdicts)).toEqual(['tubo'])
  })
})

test('an assay has no cut-off until someone gives it one', () => {
  const targets = [
    { ...ALFA, positive_ct: undefined },
    { ...ALFA, name: 'alfa', doubtful_ct: 30 },
    CI,
    { ...CI, name: 'CI2' },
  ]
  expect(Object.keys(assayProblems(rulesWith({ targets })))).toEqual(
    ['0.positive_ct', '1.name', '1.gene', '1.doubtful_ct', '3.internal_control'].map(
      (path) => `targets.${path}`,
    ),
  )
})

describe('filling', () => {
  const tubes = (count) => Array.from({ length: count }, (_, at) => ({ kind: 'tube', uuid: `t${at}` }))
  const names = (wells) => wells.map(({ well }) => well).join(' ')
  const filling = { format: '96', order: 'column', replicates: 2, start: 'G1' }

  test('goes by column from the chosen well, around what is there, and never splits replicates off', () => {
    expect(names(layOut([{ well: 'A2', kind: 'other' }], tubes(2), filling).added)).toBe('G1 H1 B2 C2')
    const { added, left } = layOut(withControls([], '96', RULES), tubes(40), { ...filling, replicates: 3 })
    expect([added.length, left.length]).toEqual([93, 9])
  })

  test('another format keeps the order and the replicates, and the controls stay out of the way', () => {
    const { wells } = layOut(withControls([], '96', RULES), tubes(2), filling)
    expect(names(inFormat(wells, '384', 'column'))).toBe('O24 P24 A1 B1 C1 D1')
    expect(
      inFormat(wells, 'rotor', 'column')
        .map(({ well, kind, uuid }) => `${well} ${uuid ?? kind}`)
        .join(),
    ).toBe('1 negative,2 positive,3 t0,4 t0,5 t1,6 t1')
    expect(inFormat(layOut([], tubes(49), { ...filling, format: '384' }).wells, '96', 'row')).toBeNull()
  })
})

describe('matching a file', () => {
  const blank = {
    target: null,
    dye: null,
    sample: null,
    cq: null,
    omitted: false,
    doubted: false,
    task: null,
  }
  const planOf = (wells, changes = {}) => ({
    rules: rulesWith({ targets: [ALFA, CI] }),
    format: '96',
    wells,
    readings: [],
    codeOf: ({ uuid }) => uuid,
    isNamed: ({ uuid }, name) => uuid === name,
    ...changes,
  })
  const WELLS = [
    { well: 'A1', kind: 'tube', uuid: 'T1' },
    { well: 'A2', kind: 'tube', uuid: 'T2' },
    CONTROLS[0],
    { well: 'B1', kind: 'other' },
  ]
  const FILE = ['A1', 'A2', 'H11'].flatMap((well) =>
    ['alfa', 'CI'].map((target) => ({ ...blank, well, target })),
  )
  const edited = (well, changes) => FILE.map((each) => (each.well === well ? { ...each, ...changes } : each))

  // prettier-ignore
  test.each([
    [edited('A1', { sample: 'T2' }), 'A1 tem T1, e o arquivo diz "T2"'],
    [edited('A1', { task: 'negative' }), 'A1 tem T1, e o arquivo diz controle negativo'],
    [edited('H11', { sample: 'T2' }), 'H11 é controle negativo, e o arquivo diz "T2"'],
    [edited('H11', { sample: 'CP' }), 'H11 é controle negativo, e o arquivo diz "CP"'],
    [FILE.filter(({ well }) => well !== 'A2'), 'Faltam no arquivo poços desta corrida: A2'],
    [FILE.toSpliced(2, 1), 'Falta no arquivo a leitura de Alfa em A2'],
    [[...FILE, { ...FILE[0], well: 'C1', cq: 30 }], 'vazios nesta corrida: C1'],
    [[...FILE, { ...FILE[0], well: 'P24' }], 'não existem nesta corrida (Placa de 96): P24'],
    [[...FILE, { ...FILE[0], target: 'Gama', dye: 'FAM' }], 'não conhece: "Gama"'],
    [[...FILE, { ...FILE[0], target: null, dye: 'FAM' }], 'duas leituras de Alfa em A1'],
    [FILE.map((each) => ({ ...each, dye: each.target === 'CI' ? 'FAM' : 'Cy5' })), 'leu Alfa em Cy5, e no ensaio ele é FAM'],
    [[...FILE, { ...FILE[0], target: 'SYBR 2' }], 'não conhece: "SYBR 2"'],
  ])('refuses what does not fit: %#', (results, message) => {
    expect(() => matchFile(planOf(WELLS), results)).toThrow(message)
  })

  test("a Rotor-Gene's channel names the target of that colour", () => {
    const results = FILE.map(({ well }, at) => ({ ...blank, well, dye: at % 2 ? 'Red' : 'Green' }))
    expect(matchFile(planOf(WELLS), results).slice(0, 2)).toMatchObject([
      { target: 'Alfa' },
      { target: 'CI' },
    ])
  })

  test('a replicate with only its internal control is missing', () => {
    const wells = WELLS.with(1, { ...WELLS[0], well: 'A2' })
    expect(() => matchFile(planOf(wells), FILE.toSpliced(2, 1))).toThrow('Em A2, o arquivo só tem o controle')
  })

  test('with no internal control, a silent well with no name among named ones is no negative', () => {
    const plan = planOf(WELLS, { rules: rulesWith({ targets: [ALFA] }) })
    const alfa = ({ target }) => target === 'alfa'
    expect(() => matchFile(plan, edited('A1', { sample: 'T1' }).filter(alfa))).toThrow(
      'A2 tem T2, e no arquivo está sem nome e sem Ct',
    )
    expect(matchFile(plan, FILE.filter(alfa))).toHaveLength(3)
  })

  test('ignores wells that are marked as of another use, and unused ones', () => {
    const results = [
      ...edited('A1', { sample: 'T1' }),
      { ...blank, well: 'B1', target: 'Gama', cq: 20 },
      { ...FILE[0], well: 'C1' },
    ]
    expect(matchFile(planOf(WELLS), results).map(({ well, target }) => `${well} ${target}`)).toEqual(
      ['A1', 'A2', 'H11'].flatMap((well) => [`${well} Alfa`, `${well} CI`]),
    )
  })

  test('asks which target a nameless channel is, and takes each once', () => {
    const channel = ['A1', 'A2', 'H11'].map((well) => ({ ...blank, well }))
    expect(matchFile(planOf(WELLS), channel)).toBeNull()
    const readings = matchFile(planOf(WELLS), channel, 'CI')
    expect(judgeRun({ ...planOf(WELLS), readings, overrules: [] }).unread).toBe(
      'Falta ler o arquivo de Alfa.',
    )
    expect(() => matchFile(planOf(WELLS, { readings }), channel, 'CI')).toThrow('CI já foi lido')
  })

  test.skipIf(SKIP_TEST_DATA).each([
    ['ab-steponeplus.xls', 96],
    ['ab-qs6-standard-curve.xlsx', 58],
    ['ab-da2-qs7pro.xlsx', 24],
    ['ab-diomni4-presence-absence.xlsx', 8],
    ['cfx-maestro-fam.csv', 48],
    ['cfx-manager-two-targets.csv', 96],
    ['lc480-96.txt', 96],
    ['rdes-example.tsv', 90],
  ])('%s fits the plate that it describes', async (name, count) => {
    const read = await readPlate({ name, bytes: readFileSync(testData('instruments', name)) })
    const format = formatOf(read.results, '96')
    const results = withoutDefaultNames(read.results, format)
    const names = new Set(results.map(({ target, dye }) => target ?? dye ?? 'Alvo'))
    const rules = rulesWith({ targets: [...names].map((each) => ({ ...ALFA, name: each, dye: null })) })
    const wells = [...Map.groupBy(results, ({ well }) => well)].map(([well, [{ sample, task }]]) =>
      ['negative', 'positive', 'standard'].includes(task)
        ? { well, kind: task === 'negative' ? task : 'positive' }
        : { well, kind: 'tube', uuid: sample ?? 'sem nome' },
    )
    // The LightCycler's six wells with no name and no Cp can be controls, but no tubes.
    const blanks = name === 'lc480-96.txt' ? results.filter(({ cq }) => cq === null) : []
    for (const { well } of blanks)
      wells[wells.findIndex((each) => each.well === well)] = { well, kind: 'negative' }
    expect(matchFile(planOf(wells, { rules, format }), results)).toHaveLength(count)
  })
})

test("a run's workbook has each tube's result and each well's own reading", () => {
  const rules = rulesWith({ targets: [ALFA], needs_positive_control: false, needs_negative_control: false })
  const wells = ['A1', 'A2'].map((well) => ({ well, kind: 'tube', uuid: 't' }))
  const readings = [24, null].map((cq, at) => ({ well: wells[at].well, target: 'Alfa', cq }))
  const subjects = [{ uuid: 't', code: 'T1', origin: 'MZ-1' }]
  const { rows } = readingSheet({
    state: 'read',
    event_date: '2024-04-05',
    rules,
    wells,
    readings,
    subjects,
    overrules: [],
  })
  expect(rows.map((row) => row.join('|'))).toEqual([
    'A1|T1|MZ-1|Alfa|Alphacoronavirus|24|Positivo|Inconclusivo|Réplicas discordantes|Inconclusivo|',
    'A2|T1|MZ-1|Alfa|Alphacoronavirus||Negativo|Inconclusivo|Réplicas discordantes|Inconclusivo|',
  ])
})

test('the bench map keeps what people typed as text', () => {
  const subjects = [{ uuid: 't', code: 'C', label: '<b>1', origin: '<i>', description: '', place: '<u>' }]
  const html = benchMapHtml({
    name: '<s>',
    format: '96',
    rules: RULES,
    wells: [{ well: 'A1', kind: 'tube', uuid: 't' }],
    subjects,
    notes: '<q>',
  })
  expect(html).toContain('<b>&lt;b&gt;1</b>')
  expect(html).not.toMatch(/<[iusq]>/)
})
