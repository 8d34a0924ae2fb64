import { Badge } from '@mantine/core'
import type { ReactNode } from 'react'
import { Link } from 'react-router-dom'
import type { Vocabularies } from '../../../electron/domain/catalogue/vocabularies.ts'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import {
  commonName,
  fullId,
  materialName,
  placeName,
  sampleName,
  shortId,
  speciesName,
} from '../../../electron/domain/records/display.ts'
import type { SortField } from '../../../electron/domain/records/filter.ts'
import type { ListedRecord } from '../../../electron/domain/records/schemas.ts'
import { OUTCOME_LABELS } from '../../../electron/domain/records/status.ts'
import { animalLink } from '../../ui/animal-link.ts'
import { useCapability } from '../../ui/app-state.ts'
import { counted, formatInstant } from '../../ui/format.ts'
import { WaitingBadge } from '../../ui/waiting-badge.tsx'
import { usePreferences } from './preferences.tsx'
import classes from './records.module.css'
import { ResultBadge, StatusBadge } from './workflow.tsx'

export interface Column {
  /** What a person's choice of columns is stored under. */
  key: string
  label: string
  sort?: SortField
  /** Columns without one share what is left. */
  width?: number | string
  /** Left out of the list of hosts with no sample. */
  ofSample?: boolean
  /** A base server does not send it. */
  extra?: boolean
  /** Hidden until a person asks for it. */
  optional?: boolean
  cell: (record: ListedRecord, vocabularies: Vocabularies) => ReactNode
}

function Clipped({ text }: { text: string | null | undefined }) {
  return (
    <span className={classes.cell} title={text ?? undefined}>
      {text || '—'}
    </span>
  )
}

/** The page of the row's animal. A base server has none. */
export function animalLinkOf({ host_uuid, id, material_sample_id }: ListedRecord): string | null {
  return host_uuid && animalLink(host_uuid, material_sample_id ? { sampleId: id } : {})
}

/** A row's name, which leads to its animal. */
export function AnimalAnchor({ record, children }: { record: ListedRecord; children: ReactNode }) {
  const to = animalLinkOf(record)
  if (!to) return children
  return (
    <Link to={to} className={classes.animal} data-animal tabIndex={-1}>
      {children}
    </Link>
  )
}

/** The most telling result, over the pathogens that gave it. The server sends the tests in that order. A wait for a retest comes before all but a positive. */
export function TestResults({ record: { tests, waiting = [] } }: { record: ListedRecord }) {
  const result = tests[0]?.result
  const title = [
    ...waiting.map(
      ({ pathogen, pool_code }) => `${pathogen}: aguarda reteste, por estar no pool positivo ${pool_code}`,
    ),
    ...tests.map(
      (test) => `${test.pathogen}: ${OUTCOME_LABELS[test.result]}${test.pooled ? ', em pool' : ''}`,
    ),
  ].join('\n')
  if (waiting.length > 0 && result !== 'positivo')
    return (
      <div title={title}>
        <div className={classes.together}>
          <WaitingBadge />
          {tests.length > 0 && <span className={classes.note}>+{tests.length}</span>}
        </div>
        <em className={classes.note}>{[...new Set(waiting.map(({ pathogen }) => pathogen))].join(', ')}</em>
      </div>
    )
  if (!result) return <span className={classes.note}>{OUTCOME_LABELS.sem_teste}</span>
  const alike = tests.filter((test) => test.result === result)
  const others = tests.length - alike.length + waiting.length
  return (
    <div title={title}>
      <div className={classes.together}>
        <ResultBadge result={result} />
        {others > 0 && <span className={classes.note}>e {counted(others, 'outro')}</span>}
      </div>
      <em className={classes.note}>
        {alike.map((test) => test.pathogen + (test.pooled ? ' (pool)' : '')).join(', ')}
      </em>
    </div>
  )
}

const COLUMNS: Column[] = [
  {
    key: 'id',
    label: 'ID',
    sort: 'catalog_number',
    width: 'clamp(100px, 7.5vw, 170px)',
    cell: (record) => (
      <div title={[fullId(record), record.other_catalog_numbers].filter(Boolean).join('\n')}>
        <strong className={classes.cell}>
          <AnimalAnchor record={record}>{shortId(record)}</AnimalAnchor>
        </strong>
        <span className={classes.note}>{record.other_catalog_numbers}</span>
        {record.origin_lab && (
          <span className={classes.note} title={`Dados cedidos por ${record.origin_lab}`}>
            de {record.origin_lab}
          </span>
        )}
      </div>
    ),
  },
  {
    key: 'species',
    label: 'Espécie',
    sort: 'scientific_name',
    width: 'clamp(150px, 13vw, 216px)',
    cell: (record) => (
      <div className={classes.species}>
        <Clipped text={speciesName(record)} />
        {commonName(record) && (
          <em className={classes.note} title={record.scientific_name ?? undefined}>
            {record.scientific_name}
          </em>
        )}
      </div>
    ),
  },
  {
    key: 'material',
    label: 'Material',
    ofSample: true,
    cell: (record, vocabularies) => (
      <>
        <Clipped text={materialName(record, vocabularies)} />
        <span className={classes.note}>{sampleName(record)}</span>
      </>
    ),
  },
  {
    key: 'aliquots',
    label: 'Alíquotas',
    width: 76,
    ofSample: true,
    cell: ({ total_aliquotas }) => (
      <Badge color={total_aliquotas > 0 ? 'forest' : 'gray'}>{total_aliquotas}</Badge>
    ),
  },
  {
    key: 'status',
    label: 'Status',
    sort: 'status',
    width: 'var(--status-width)',
    ofSample: true,
    cell: (record) => (
      <div className={classes.status}>
        <StatusBadge record={record} />
      </div>
    ),
  },
  {
    key: 'result',
    label: 'Resultado',
    width: 'clamp(150px, 12.5vw, 300px)',
    ofSample: true,
    extra: true,
    cell: (record) => <TestResults record={record} />,
  },
  { key: 'place', label: 'Localização', cell: (record) => <Clipped text={placeName(record)} /> },
  {
    key: 'project',
    label: 'Projeto',
    extra: true,
    optional: true,
    cell: ({ project }) => <Clipped text={project} />,
  },
  {
    key: 'tags',
    label: 'Marcadores',
    ofSample: true,
    optional: true,
    cell: ({ tags }) => <Clipped text={tags?.join(', ')} />,
  },
  {
    key: 'collector',
    label: 'Responsável',
    sort: 'recorded_by',
    ofSample: true,
    cell: ({ is_owner, recorded_by }) =>
      is_owner ? <Clipped text={recorded_by} /> : <em className={classes.note}>Oculto</em>,
  },
  {
    key: 'date',
    label: 'Data',
    sort: 'event_date',
    width: 94,
    cell: ({ event_date }) => (event_date ? formatDate(event_date) : '—'),
  },
  {
    key: 'modified',
    label: 'Alterado em',
    sort: 'modified',
    width: 112,
    extra: true,
    optional: true,
    cell: ({ modified }) => <Clipped text={modified && formatInstant(modified)} />,
  },
]

/** The columns that this list can have, and those of them that this person sees. */
export function useColumns(unsampled: boolean): { offered: Column[]; shown: Column[] } {
  const extras = useCapability('records')
  const chosen = usePreferences().columns
  const offered = COLUMNS.filter(({ ofSample, extra }) => !(unsampled && ofSample) && (extras || !extra))
  return { offered, shown: offered.filter(({ key, optional }) => chosen[key] ?? !optional) }
}
