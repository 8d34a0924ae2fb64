import { useDebouncedValue } from '@mantine/hooks'
import { useCallback, useEffect, useMemo, useState } from 'react'
import { MAX_ENTRY_ROWS } from '../../../electron/domain/entry/endpoints.ts'
import {
  CHOOSABLE_COLUMNS,
  FIXED_COLUMNS,
  type Kit,
  type KitSample,
  kitSampleKey,
  kitSampleLabel,
  USUAL_COLUMNS,
} from '../../../electron/domain/entry/kits.ts'
import type { Batch } from '../../../electron/domain/preprinted/batch.ts'
import { useSession } from '../../ui/app-state.ts'
import { catalogueColumns } from '../../ui/grid/columns.ts'
import type { Lists } from '../../ui/grid/lists.ts'
import { type GridColumn, type GridRow, perRow } from '../../ui/grid/model.ts'
import { useSheet } from '../../ui/grid/use-sheet.ts'
import type { EntryDraft, Settings } from './draft.ts'
import { LABEL, labelColumn, labelReader, type ReadLabel } from './labels.ts'
import { checkOf, planEntry, RECAPTURE } from './plan.ts'
import { COLLECTOR, readAnimal, readHeader, typedFields } from './read-animal.ts'
import { useFreeSlots, useKnown } from './use-known.ts'

const GROWTH = { newRow: (): GridRow => ({ key: crypto.randomUUID(), cells: {} }), maxRows: MAX_ENTRY_ROWS }
/** A change to the header checks every row again, so it waits for a pause. */
const HEADER_DELAY_MS = 250
const NO_SAMPLES: readonly KitSample[] = []

const fieldsIn = perRow(typedFields)

/** A column that holds text stays, so that nothing is saved unseen. */
function namesInUse(chosen: readonly string[], rows: readonly GridRow[]): string {
  const names = new Set([...FIXED_COLUMNS, ...chosen.filter((name) => CHOOSABLE_COLUMNS.includes(name))])
  for (const row of rows) for (const name of fieldsIn(row)) names.add(name)
  return [...names].join()
}

/** One label of each batch that the rows use, as a text that changes only when those do. */
function labelsInUse(rows: readonly GridRow[], readLabel: ReadLabel): string {
  const found = new Map<unknown, string>()
  for (const { cells } of rows) {
    const label = readLabel(cells[LABEL])
    if (label && typeof label !== 'string' && !found.has(label.samples))
      found.set(label.samples, label.catalog)
  }
  return [...found.values()].join()
}

function sampleColumn(key: string, alike: readonly KitSample[], lists: Lists): GridColumn {
  const [name] = alike.map((sample) => kitSampleLabel(sample, lists.vocabularies))
  const counts = [...new Set(alike.map(({ tubes }) => tubes))].filter(Boolean)
  return {
    key,
    label: `${name}${counts.length > 0 ? ` ×${counts.join(' ou ')}` : ''}`,
    width: alike.some(({ boxes }) => boxes.length > 0) ? 160 : 100,
    tick: true,
  }
}

function columnsOf(
  names: readonly string[],
  samples: readonly KitSample[],
  lists: Lists,
  uf?: string,
): GridColumn[] {
  return [
    ...catalogueColumns('host', names, lists, uf).map((column, at) => ({ ...column, frozen: at === 0 })),
    // Where a row's labels differ from the kit, they share its column.
    ...[...Map.groupBy(samples, kitSampleKey)].map(([key, alike]) => sampleColumn(key, alike, lists)),
    ...(names.includes('individual_mark')
      ? [{ key: RECAPTURE, label: 'Recaptura de', width: 210, readOnly: true }]
      : []),
  ]
}

export type Entry = ReturnType<typeof useEntry>

/** The grid's rows, header and kit, kept in the draft, and all that follows from them. */
export function useEntry(draft: EntryDraft, kits: readonly Kit[], batches: readonly Batch[], lists: Lists) {
  const { user } = useSession()
  const [settings, setSettings] = useState<Settings>(
    () =>
      draft.settings ?? {
        header: {
          institution_code: user?.institution ?? '',
          vitality: 'vivo',
          [COLLECTOR]: user?.name ?? '',
        },
        kitId: null,
        columns: null,
      },
  )
  const sheet = useSheet(() => draft.rows, GROWTH)
  const { rows } = sheet
  useEffect(() => draft.keepSettings(settings), [draft, settings])
  useEffect(() => draft.keepRows(rows), [draft, rows])

  const kit = kits.find(({ id }) => id === settings.kitId)
  const samples = kit?.samples ?? NO_SAMPLES
  const readLabel = useMemo(() => labelReader(batches, kits), [batches, kits])
  const labelled = useMemo(() => labelsInUse(rows, readLabel), [rows, readLabel])
  const allSamples = useMemo(() => {
    const sets = labelled.split(',').map(readLabel)
    return [
      ...new Set([...samples, ...sets.flatMap((set) => (set && typeof set !== 'string' ? set.samples : []))]),
    ]
  }, [samples, labelled, readLabel])
  const takesLabels =
    batches.some(({ kit_name, used, animals }) => kit_name === kit?.name && used.length < animals) ||
    rows.some(({ cells }) => cells[LABEL])
  const chosen = settings.columns ?? kit?.columns ?? USUAL_COLUMNS
  const inUse = useMemo(() => namesInUse(chosen, rows), [chosen, rows])
  const names = useMemo(() => inUse.split(','), [inUse])

  const [typedHeader] = useDebouncedValue(settings.header, HEADER_DELAY_MS)
  const header = useMemo(() => readHeader(typedHeader, lists), [typedHeader, lists])
  const uf = typeof header.host.state_province === 'string' ? header.host.state_province : undefined
  const columns = useMemo(
    () => [...columnsOf(names, allSamples, lists, uf), ...(takesLabels ? [labelColumn(batches)] : [])],
    [names, allSamples, lists, uf, takesLabels, batches],
  )
  const read = useMemo(
    () =>
      perRow((row) => ({ animal: readAnimal(row, { header, samples, columns: names, lists, readLabel }) })),
    [header, samples, names, lists, readLabel],
  )
  const animals = useMemo(() => rows.map((row) => read(row).animal), [rows, read])
  const { known, forget } = useKnown(animals)
  const free = useFreeSlots(allSamples)
  const plan = useMemo(() => planEntry(animals, allSamples, free, known), [animals, allSamples, free, known])

  return {
    settings,
    change: (changes: Partial<Settings>) => setSettings((before) => ({ ...before, ...changes })),
    setHeader: (changes: Settings['header']) =>
      setSettings((before) => ({ ...before, header: { ...before.header, ...changes } })),
    kit,
    /** The draft names a kit that its group no longer has: saving would drop the samples unnoticed. */
    kitIsGone: settings.kitId !== null && !kit,
    chosen,
    header,
    /** False while the plan still stands on an earlier header. */
    settled: typedHeader === settings.header,
    sheet,
    columns,
    plan,
    check: useCallback((_: GridRow, index: number) => checkOf(plan.rows[index]), [plan]),
    forget,
    /** At once in the draft too, since the page may be gone by the time that a save ends. */
    keepOnly(left: readonly GridRow[]) {
      draft.keepRows(left)
      sheet.reset(left)
    },
  }
}
