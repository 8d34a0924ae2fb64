import { Anchor, Box, Table } from '@mantine/core'
import { Link } from 'react-router-dom'
import { describePeriod, describeTemperature } from '../../../electron/domain/storage/failure.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { counted } from '../../ui/format.ts'
import { Panel } from '../../ui/page.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { tubeListLink } from '../tubes/links.ts'

/** Of every freezer, since one that failed has often been emptied since. */
export function FailureList() {
  const { data: failures = [], error } = useCall('storage.failures', undefined)
  if (failures.length === 0) return <ErrorAlert mt="sm" error={error} />
  return (
    <Box mt="sm">
      <Panel title="Falhas registradas">
        <DataTable head={['Freezer', 'Período', 'Chegou a', 'Marcou', 'Observações']}>
          {failures.map((failure) => (
            <Table.Tr key={failure.uuid}>
              <Table.Td>{failure.freezer}</Table.Td>
              <Table.Td>{describePeriod(failure)}</Table.Td>
              <Table.Td>
                {describeTemperature(failure.temperature)}
                {failure.thawed && ', descongelou'}
              </Table.Td>
              <Table.Td>
                <Anchor component={Link} inherit to={tubeListLink({ failure: failure.uuid })}>
                  {counted(failure.tubes, 'tubo')}
                </Anchor>
              </Table.Td>
              <Table.Td style={{ overflowWrap: 'anywhere' }}>{failure.notes}</Table.Td>
            </Table.Tr>
          ))}
        </DataTable>
      </Panel>
    </Box>
  )
}
