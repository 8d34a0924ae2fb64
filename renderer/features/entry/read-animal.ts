/* One row of the grid, with the header that it shares. It knows nothing of the other rows, so it is worked out once. */
import { fieldsOf, type LooseValues } from '../../../electron/domain/catalogue/entities.ts'
import { hostKey } from '../../../electron/domain/catalogue/identifiers.ts'
import { checkRules, DESTINATIONS } from '../../../electron/domain/catalogue/rules.ts'
import { checkWarnings } from '../../../electron/domain/catalogue/warnings.ts'
import { doubtfulDates, parseForm } from '../../../electron/domain/deposit/check-form.ts'
import type { TypedForm } from '../../../electron/domain/deposit/drafts.ts'
import { type KitSample, kitSampleKey } from '../../../electron/domain/entry/kits.ts'
import { animalId, markKey } from '../../../electron/domain/hosts/animal.ts'
import { quoted } from '../../../electron/domain/parse/clean.ts'
import { joinMessages } from '../../../electron/domain/text.ts'
import type { Lists } from '../../ui/grid/lists.ts'
import type { GridRow, Problem, RowCheck } from '../../ui/grid/model.ts'
import { addProblems, readCells, readTick } from '../../ui/grid/read-cells.ts'
import { LABEL, type LabelSet, type ReadLabel } from './labels.ts'

export const COLLECTOR = 'recorded_by'

export const HEADER_FIELDS = [
  'institution_code',
  'project',
  'event_date',
  'state_province',
  'municipality',
  'place_name',
  'decimal_latitude',
  'decimal_longitude',
  'sampling_protocol',
  'vitality',
  'sis_bio',
  'ceua',
  COLLECTOR,
]

/** From the widest to the narrowest. A row that differs from the header in one takes none of the narrower ones from it. */
const PLACE = [
  ['locality'],
  ['state_province'],
  ['municipality'],
  ['place_name'],
  ['decimal_latitude', 'decimal_longitude'],
]
/** An import may lack these, but an animal that is being entered has them. */
const ALWAYS_NEEDED = ['other_catalog_numbers', 'event_date']

const UNPRINTED =
  'O kit ganhou isto depois da impressão das etiquetas. Imprima as que faltam depois de salvar.'

export interface Header {
  host: LooseValues
  collector: string | null
  errors: Record<string, string>
}

export function readHeader(form: TypedForm, { vocabularies }: Lists): Header {
  const host = parseForm('host', form, vocabularies)
  const sample = parseForm('sample', { [COLLECTOR]: form[COLLECTOR] ?? '' }, vocabularies)
  const collector = sample.values[COLLECTOR]
  const errors = Object.entries({ ...host.errors, ...sample.errors })
  return {
    host: { locality: 'Conhecido', ...filled(host.values) },
    collector: typeof collector === 'string' ? collector : null,
    errors: Object.fromEntries(errors.map(([name, messages]) => [name, joinMessages(messages)])),
  }
}

function filled(values: LooseValues): LooseValues {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null))
}

function underHeader(own: LooseValues, header: LooseValues): LooseValues {
  const values = { ...header, ...own }
  const differs = (name: string) => name in own && own[name] !== header[name]
  const elsewhere = PLACE.findIndex(
    (names, at) => at > 0 && names.some((name) => differs(name) && name in header),
  )
  const dropped = elsewhere < 0 ? [] : PLACE.slice(Math.min(elsewhere + 1, PLACE.length - 1)).flat()
  // A donated or seized animal was not caught at the night's site.
  if (differs('locality')) dropped.push('place_name', 'decimal_latitude', 'decimal_longitude')
  for (const name of dropped) if (!(name in own)) delete values[name]
  const [only, another] = DESTINATIONS[String(values.vitality)] ?? []
  if (only && !another) values.pathway ??= only
  return values
}

export interface Animal extends RowCheck {
  values: LooseValues
  /** The samples that were taken, of the kit's or of its labels'. */
  samples: KitSample[]
  labels: LabelSet | null
  /** What is wrong with the header's fields, as this row sees them. */
  ofHeader: Record<string, Problem>
  /** Equal in two rows that have the same id, the same mark, or are the same animal. */
  idKey: string | null
  markKey: string | null
  animalId: string | null
}

export interface Setting {
  header: Header
  samples: readonly KitSample[]
  /** The host fields that have a column. */
  columns: readonly string[]
  lists: Lists
  readLabel: ReadLabel
}

/** The host fields in which something was typed. A row with none, and no label, is no animal. */
export function typedFields({ cells }: GridRow): string[] {
  return Object.keys(cells).filter((key) => Object.hasOwn(fieldsOf('host'), key) && cells[key]?.trim())
}

export function readAnimal(row: GridRow, setting: Setting): Animal | null {
  const { header, columns, lists } = setting
  const label = setting.readLabel(row.cells[LABEL])
  if (!label && typedFields(row).length === 0) return null
  const { problems, shown, ...read } = readCells('host', row.cells, lists, header.host)
  const values = underHeader(filled(read.values), header.host)

  const found: Record<string, Problem> = {}
  // A cell that cannot be read is not blank, and must not make its partner look alone.
  const unread = Object.keys(problems).filter((name) => !(name in read.values))
  const whole = { ...values, ...Object.fromEntries(unread.map((name) => [name, true])) }
  const broken = checkRules('host', whole, 'form')
  const stops = broken.filter(({ level, field }) => level !== 'form' || ALWAYS_NEEDED.includes(field))
  addProblems(found, 'error', stops)
  addProblems(found, 'warning', [
    ...broken,
    ...checkWarnings('host', values),
    ...doubtfulDates('host', values),
  ])

  const ofHeader: Record<string, Problem> = {}
  for (const [name, problem] of Object.entries(found)) {
    if (columns.includes(name)) addProblems(problems, problem.level, [{ field: name, ...problem }])
    else if (HEADER_FIELDS.includes(name)) ofHeader[name] = problem
    else {
      const label = quoted(fieldsOf('host')[name]?.label ?? name)
      problems[name] = { ...problem, message: `${problem.message}. Inclua ${label} em Colunas.` }
    }
  }

  const labels = typeof label === 'string' ? null : label
  if (typeof label === 'string') problems[LABEL] = { level: 'error', message: label }
  const kit = labels?.samples ?? setting.samples
  const samples = kit.filter((sample) => {
    const key = kitSampleKey(sample)
    const taken = readTick(row.cells[key])
    if (taken === null)
      problems[key] = {
        level: 'error',
        message: 'Deixe em branco se a amostra foi coletada, ou escreva "não".',
      }
    else if (taken && labels?.unprinted.has(sample)) problems[key] = { level: 'warning', message: UNPRINTED }
    return taken
  })
  if (kit.length > 0) values.coletou_amostras = samples.length > 0
  if (samples.length > 0 && !header.collector)
    ofHeader[COLLECTOR] = { level: 'error', message: 'Informe quem coletou as amostras' }

  const mark = typeof values.individual_mark === 'string' ? values.individual_mark : null
  return {
    values,
    samples,
    labels,
    ticks: new Set(kit.map(kitSampleKey)),
    problems,
    shown: labels ? { ...shown, [LABEL]: labels.catalog } : shown,
    ofHeader,
    idKey: hostKey(values),
    markKey: markKey(mark),
    animalId: animalId(values),
  }
}
