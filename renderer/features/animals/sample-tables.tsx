import { Badge, Group, Stack, Table, Text, Title } from '@mantine/core'
import { type ReactNode, use } from 'react'
import { dateOf, describeTest, describeTube, joined } from '../../../electron/domain/animals/describe.ts'
import type { SampleOfCapture } from '../../../electron/domain/animals/schemas.ts'
import { inLineage } from '../../../electron/domain/tubes/lineage.ts'
import { RunLink } from '../../ui/run-links.tsx'
import { Attachments } from '../../ui/attachments/attachments.tsx'
import { ScannedAliquot } from '../../ui/use-scan.ts'
import { useVocabularies } from '../../ui/use-vocabularies.ts'
import { WaitingNotes } from '../../ui/waiting-badge.tsx'
import { ResultBadge } from '../records/workflow.tsx'
import { TubeLocation } from '../tubes/tube-location.tsx'
import classes from './animals.module.css'
import { EditButton } from './editors.tsx'
import { Nothing } from './overview.tsx'

interface PartProps {
  title: string
  action: ReactNode
  head: string[]
  empty: string
  /** Shown under the table. */
  note?: ReactNode
  children: ReactNode[]
}

function Part({ title, action, head, empty, note, children: rows }: PartProps) {
  return (
    <Stack gap={2}>
      <Group gap="xs">
        <Title order={4}>
          {title} ({rows.length})
        </Title>
        {action}
      </Group>
      {rows.length === 0 ? (
        <Nothing>{empty}</Nothing>
      ) : (
        <Table aria-label={title} className={classes.table} fz="xs" verticalSpacing={4} horizontalSpacing={6}>
          <Table.Thead>
            <Table.Tr>
              {head.map((label) => (
                <Table.Th key={label}>{label}</Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>{rows}</Table.Tbody>
        </Table>
      )}
      {note}
    </Stack>
  )
}

export function Tubes({ sample, record, aliquots }: SampleOfCapture) {
  const vocabularies = useVocabularies()
  const scanned = use(ScannedAliquot)
  return (
    <Part
      title="Tubos"
      action={
        record.is_owner && (
          <EditButton editor={`tubes ${sample.id}`} variant="subtle">
            Adicionar ou editar tubos
          </EditButton>
        )
      }
      head={['Nº', 'Conteúdo', 'Onde está']}
      empty="Nenhuma alíquota cadastrada."
    >
      {inLineage(aliquots).map(({ tube, depth }) => {
        const { name, contents } = describeTube(tube, aliquots, vocabularies)
        return (
          <Table.Tr key={tube.id} data-scanned={tube.id === scanned || undefined}>
            <Table.Td title={tube.tube_id ?? undefined} pl={depth > 0 ? depth * 10 : undefined}>
              {depth > 0 && <span aria-hidden>↳&nbsp;</span>}
              {name}
            </Table.Td>
            <Table.Td>{contents || '—'}</Table.Td>
            <Table.Td>
              <TubeLocation isOwner={record.is_owner} tube={{ ...tube, code: tube.tube_id ?? '' }} />
            </Table.Td>
          </Table.Tr>
        )
      })}
    </Part>
  )
}

export function Tests({ sample, record, aliquots, diagnoses }: SampleOfCapture) {
  const vocabularies = useVocabularies()
  return (
    <Part
      title="Testes"
      action={
        record.is_owner && (
          <EditButton editor={`new test ${sample.id}`} variant="subtle">
            Adicionar teste
          </EditButton>
        )
      }
      head={['Patógeno', 'Resultado', 'Teste']}
      empty="Nenhum diagnóstico encontrado"
      note={<WaitingNotes record={record} />}
    >
      {diagnoses.map((test) => {
        const { pathogen, method, evidence } = describeTest(test, aliquots, vocabularies)
        return (
          <Table.Tr key={test.id}>
            <Table.Td fs="italic">{pathogen}</Table.Td>
            <Table.Td>
              <Group gap={4}>
                <ResultBadge result={test.sample_attribute} />
                {test.superseded_by !== null && <Badge color="gray">Substituído</Badge>}
              </Group>
            </Table.Td>
            <Table.Td w="58%">
              {joined(dateOf(test), method)}
              <Text inherit c="dimmed">
                {evidence}
              </Text>
              {record.is_owner && (
                <Group gap={2} ml={-8}>
                  {!test.origin_lab && (
                    <EditButton
                      editor={`test ${test.id}`}
                      variant="subtle"
                      aria-label={`Editar teste: ${pathogen}`}
                    >
                      Editar teste
                    </EditButton>
                  )}
                  <EditButton
                    editor={`retest ${test.id}`}
                    variant="subtle"
                    aria-label={`Testar de novo: ${pathogen}`}
                  >
                    Testar de novo
                  </EditButton>
                  <RunLink test={test} />
                  {test.uuid && <Attachments compact entity="diagnosis" uuid={test.uuid} />}
                </Group>
              )}
            </Table.Td>
          </Table.Tr>
        )
      })}
    </Part>
  )
}
