import { TARGETS, type FieldUse, type SheetMapping, type TestUse } from '../../domain/imports/mapping.ts'
import { fold } from '../../domain/text.ts'
import type { Read } from './binding.ts'
import type { Part } from './plan.ts'
import type { Layout } from './records.ts'

const PATHOGEN = 'diagnosis.patogeno_scientific_name'
const RESULT = 'diagnosis.sample_attribute'
const RUN = 'diagnosis.run'
const MAX_LABEL = 40

/** Where one of the diagnoses that a row can give has its values. */
interface TestColumns {
  uses: FieldUse[]
  fixed: Record<string, string>
  /** Set where another column has results for the same pathogen. */
  label?: string
}

function columnsOf(test: TestUse, uses: readonly FieldUse[], fixed: Record<string, string>): TestColumns {
  const { header, column, words, toNotes, dash, pathogen } = test
  const applies = (other: FieldUse): boolean =>
    other.field !== RESULT &&
    (other.field !== PATHOGEN || pathogen === '') &&
    (!other.pathogen || [pathogen, header].map(fold).includes(fold(other.pathogen)))
  return {
    uses: [{ header, column, words, toNotes, dash, as: 'field', field: RESULT }, ...uses.filter(applies)],
    fixed: { ...fixed, ...test.fixed, ...(pathogen && { [PATHOGEN]: pathogen }), [RESULT]: '' },
  }
}

/** Whether the mapping alone gives two tests different keys, whatever their rows hold. */
function areDistinct(a: TestColumns, b: TestColumns): boolean {
  return [PATHOGEN, 'diagnosis.diagnostic_technique', 'diagnosis.event_date', RUN].some((id) => {
    const [first, second] = [a, b].map(({ uses, fixed }) => {
      const column = uses.find((use) => use.field === id)?.column
      return column === undefined ? fold(fixed[id] ?? '') : id === RUN ? `=${column}` : ''
    })
    return first && second && first !== second
  })
}

/** One diagnosis for each column of results, and one more if a column holds results of any pathogen. */
export function testsOf({ columns, fixed }: SheetMapping, uses: readonly FieldUse[]): TestColumns[] {
  const given = columns.filter((use) => use.as === 'test')
  const tests = given.map((test) => columnsOf(test, uses, fixed))
  given.forEach(({ header, pathogen }, index) => {
    const test = tests[index]
    const rivals = given.filter((other, at) => {
      const its = tests[at]
      return at !== index && fold(other.pathogen) === fold(pathogen) && test && its && !areDistinct(test, its)
    })
    if (!test || rivals.length === 0) return
    const before = given
      .slice(0, index)
      .filter((other) => rivals.includes(other) && fold(other.header) === fold(header))
    test.label = `${header.slice(0, MAX_LABEL) || 'Teste'}${before.length > 0 ? ` ${before.length + 1}` : ''}`
  })
  if (tests.length > 0 && !uses.some((use) => use.field === RESULT)) return tests
  return [...tests, { uses: uses.filter((use) => !use.pathogen || tests.length === 0), fixed }]
}

/** The run is part of a test's key, so two result columns that nothing else tells apart put their header in it. */
export function nameRun(part: Part, label: string, layout: Layout): void {
  const binding = part.bindings.find(({ target }) => target.id === RUN)
  const target = TARGETS.get(RUN)
  if (!binding) {
    if (target)
      part.bindings.push({
        target,
        slot: layout.add(target.name),
        column: null,
        fixed: () => label,
        own: false,
      })
    return
  }
  const labelled =
    (read: Read): Read =>
    (row, values) => {
      const run = read(row, values)
      return typeof run === 'string' ? `${run} (${label})` : run
    }
  const fixed = binding.fixed && labelled(binding.fixed)
  binding.fixed = fixed ?? (() => label)
  if (binding.column) binding.column = { ...binding.column, read: labelled(binding.column.read) }
}
