import { Badge, Group, SimpleGrid, Stack, Table, Text, Title } from '@mantine/core'
import type { ReactNode } from 'react'
import { describeAmount } from '../../../electron/domain/tubes/amounts.ts'
import { tubeNumber } from '../../../electron/domain/aliquots/number.ts'
import { formatDecimal } from '../../../electron/domain/catalogue/format-field.ts'
import { tubeId } from '../../../electron/domain/catalogue/codes.ts'
import { COLLECTION_FIELDS } from '../../../electron/domain/catalogue/sample.ts'
import { termLabel } from '../../../electron/domain/catalogue/vocabularies.ts'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import type { RecordDetail } from '../../../electron/domain/records/schemas.ts'
import { Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { TubeLocation } from '../tubes/tube-location.tsx'
import { RunLink } from '../../ui/run-links.tsx'
import { useVocabularies } from '../../ui/use-vocabularies.ts'
import { WaitingNotes } from '../../ui/waiting-badge.tsx'
import { FieldList } from './field-list.tsx'
import { ResultBadge, Timeline } from './workflow.tsx'

export function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Stack component="section" gap={4}>
      <Title order={3} size="h4">
        {title}
      </Title>
      {children}
    </Stack>
  )
}

function PartTable({ head, body, empty }: { head: string[]; body: ReactNode[][]; empty: string }) {
  if (body.length > 0)
    return <Table layout="auto" fz="xs" verticalSpacing={4} horizontalSpacing={6} data={{ head, body }} />
  return (
    <Text size="xs" c="dimmed">
      {empty}
    </Text>
  )
}

function Aliquots({ detail: { aliquotas: aliquots, registro } }: { detail: RecordDetail }) {
  const vocabularies = useVocabularies()
  const body = aliquots.map((aliquot) => [
    [tubeNumber(aliquot.material_entity, aliquot.id, aliquots), aliquot.other_material_entity]
      .filter(Boolean)
      .join(' · '),
    describeAmount(aliquot) || '—',
    aliquot.preparations ? termLabel(vocabularies.preparation, aliquot.preparations) : '—',
    <TubeLocation
      key="where"
      isOwner={registro.is_owner}
      tube={{
        ...aliquot,
        code: aliquot.tube_id ?? tubeId(registro.material_sample_id ?? '', aliquot.material_entity ?? 0),
      }}
    />,
  ])
  return (
    <Part title={`Alíquotas (${aliquots.length})`}>
      <PartTable
        head={['Nº', 'Quantidade', 'Preparação', 'Onde está']}
        body={body}
        empty="Nenhuma alíquota cadastrada."
      />
    </Part>
  )
}

function Diagnoses({
  detail: { registro, diagnosticos: diagnoses, aliquotas: aliquots },
}: {
  detail: RecordDetail
}) {
  const vocabularies = useVocabularies()
  const body = diagnoses.map((diagnosis) => [
    <em key="pathogen">{diagnosis.patogeno_scientific_name ?? '—'}</em>,
    <Group key="result" gap={4}>
      <ResultBadge result={diagnosis.sample_attribute} />
      {diagnosis.superseded_by !== null && <Badge color="gray">Substituído</Badge>}
      {diagnosis.pool_code && <span title={diagnosis.pool_code}>em pool</span>}
      {diagnosis.ct !== null && `Ct ${formatDecimal(diagnosis.ct)}`}
      <RunLink test={diagnosis} />
    </Group>,
    diagnosis.diagnostic_technique ? termLabel(vocabularies.technique, diagnosis.diagnostic_technique) : '—',
    diagnosis.aliquota_numero === null
      ? '—'
      : tubeNumber(diagnosis.aliquota_numero, diagnosis.aliquota, aliquots),
    diagnosis.event_date ? formatDate(diagnosis.event_date) : '—',
  ])
  return (
    <Part title={`Diagnósticos (${diagnoses.length})`}>
      <PartTable
        head={['Patógeno', 'Resultado', 'Técnica', 'Alíquota', 'Data']}
        body={body}
        empty="Nenhum diagnóstico encontrado"
      />
      <WaitingNotes record={registro} />
    </Part>
  )
}

/** A record's progress, aliquots, diagnoses and collection deposit. */
export function RecordParts({ detail, columns }: { detail: RecordDetail; columns: number }) {
  return (
    <Stack gap="sm">
      <Timeline record={detail.registro} />
      <SimpleGrid cols={columns} spacing="xl" verticalSpacing="sm">
        <Aliquots detail={detail} />
        <Diagnoses detail={detail} />
      </SimpleGrid>
      {detail.colecao && (
        <Part title="Coleção">
          <FieldList fields={COLLECTION_FIELDS} values={detail.colecao} isOwner={detail.registro.is_owner} />
        </Part>
      )}
    </Stack>
  )
}

export const GONE = 'Registro não encontrado. Pode ter sido removido anteriormente.'

export function ExpandedRecord({ id }: { id: number }) {
  const query = useCall('records.detail', { kind: 'sample', id })
  return (
    <Loaded query={query} height={80}>
      {(detail) => (detail ? <RecordParts detail={detail} columns={2} /> : <Text size="sm">{GONE}</Text>)}
    </Loaded>
  )
}
