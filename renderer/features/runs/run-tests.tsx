import { Badge, Group, Table, Text } from '@mantine/core'
import { keepPreviousData } from '@tanstack/react-query'
import { useState } from 'react'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import { formatCq, resultSchema } from '../../../electron/domain/runs/calls.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { Pager } from '../../ui/pager.tsx'
import { EmptyState, Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { CallBadge, SubjectLink } from './parts.tsx'

const PAGE_SIZE = 100

/** The run's tests as the records have them now. */
export function RunTests({ run, name }: { run?: string; name?: string }) {
  const [page, setPage] = useState(1)
  const tests = useCall(
    'runs.tests',
    { run, name, page, page_size: PAGE_SIZE },
    { placeholderData: keepPreviousData },
  )
  return (
    <Loaded query={tests}>
      {({ results, count }) =>
        count === 0 ? (
          <EmptyState title="Nenhum teste seu é desta corrida" />
        ) : (
          <>
            <DataTable
              aria-label="Testes da corrida"
              verticalSpacing={4}
              head={['Tubo ou amostra', 'Hospedeiro', 'Patógeno', 'Resultado', 'Ct', 'Data']}
            >
              {results.map((test) => (
                <Table.Tr key={test.id}>
                  <Table.Td>
                    <SubjectLink subject={test} />
                  </Table.Td>
                  <Table.Td>{test.host_label}</Table.Td>
                  <Table.Td>
                    <i>{test.pathogen}</i> {test.gene && `(${test.gene})`}
                  </Table.Td>
                  <Table.Td>
                    <Group gap={4}>
                      <CallBadge call={resultSchema.catch('inconclusivo').parse(test.result)} />
                      {test.superseded && <Badge color="gray">Substituído</Badge>}
                      <Text size="xs" c="dimmed">
                        {test.pool_code ? `No ${test.pool_code}` : test.reason}
                      </Text>
                    </Group>
                  </Table.Td>
                  <Table.Td>{test.ct === null ? '—' : formatCq(test.ct)}</Table.Td>
                  <Table.Td>{formatDate(test.event_date ?? '—')}</Table.Td>
                </Table.Tr>
              ))}
            </DataTable>
            <Pager total={Math.ceil(count / PAGE_SIZE)} page={page} onChange={setPage} />
          </>
        )
      }
    </Loaded>
  )
}
