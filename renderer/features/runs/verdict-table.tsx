import { ActionIcon, Checkbox, Group, Table, Text } from '@mantine/core'
import { IconPencil } from '@tabler/icons-react'
import { useState } from 'react'
import { pathogenTargets } from '../../../electron/domain/runs/assay.ts'
import { formatCq } from '../../../electron/domain/runs/calls.ts'
import { listSome, wellsBySubject } from '../../../electron/domain/runs/layout.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { Pager } from '../../ui/pager.tsx'
import { CallBadge, SubjectLink } from './parts.tsx'
import type { PanelProps } from './read-panel.tsx'

const PAGE_SIZE = 48

/** One row for each tube, with its replicates combined: what a release records. */
export function VerdictTable({ run, judgement, onOverrule }: PanelProps) {
  const [all, setAll] = useState(true)
  const [page, setPage] = useState(1)
  const verdicts = Map.groupBy(judgement.verdicts, ({ subject }) => subject)
  const wells = wellsBySubject(run.wells)
  const subjects = run.subjects.filter(
    ({ uuid }) =>
      all || verdicts.get(uuid)?.some(({ result, overrule }) => result !== 'negativo' || overrule),
  )
  const pages = Math.ceil(subjects.length / PAGE_SIZE)
  const current = Math.max(1, Math.min(page, pages))
  return (
    <>
      <Checkbox
        size="xs"
        my="xs"
        label="Esconder os que são só negativos"
        checked={!all}
        onChange={() => setAll(!all)}
      />
      <DataTable
        aria-label="Resultado de cada tubo"
        verticalSpacing={4}
        head={[
          'Poços',
          'Tubo',
          ...pathogenTargets(run.rules).map(({ name, pathogen }) => `${name} · ${pathogen}`),
        ]}
      >
        {subjects.slice((current - 1) * PAGE_SIZE, current * PAGE_SIZE).map((subject) => (
          <Table.Tr key={subject.uuid}>
            <Table.Td>{listSome(wells.get(subject.uuid)?.map(({ well }) => well) ?? [], 4)}</Table.Td>
            <Table.Td fz="xs">
              <SubjectLink subject={subject} />
              <Text size="xs" c="dimmed">
                {[subject.label, subject.origin, subject.description].filter(Boolean).join(' · ')}
              </Text>
            </Table.Td>
            {verdicts.get(subject.uuid)?.map((verdict) => {
              const { target, result, proposed, cq, reason, overrule } = verdict
              return (
                <Table.Td key={target.name}>
                  <Group gap={6} wrap="nowrap">
                    {result && <CallBadge call={result} />}
                    {cq !== null && <Text size="xs">Ct {formatCq(cq)}</Text>}
                    {proposed && onOverrule && (
                      <ActionIcon
                        size="sm"
                        variant="subtle"
                        color="gray"
                        aria-label={`Alterar ${target.name} de ${subject.label}`}
                        onClick={() => onOverrule(verdict)}
                      >
                        <IconPencil size={14} />
                      </ActionIcon>
                    )}
                  </Group>
                  <Text size="xs" c="dimmed">
                    {overrule ? `Era ${proposed}. ${overrule.by}: ${overrule.reason}` : reason}
                  </Text>
                </Table.Td>
              )
            })}
          </Table.Tr>
        ))}
      </DataTable>
      <Pager total={pages} page={current} onChange={setPage} />
    </>
  )
}
