import { Anchor, Badge, Button, Paper, Table, Text } from '@mantine/core'
import { IconMailQuestion } from '@tabler/icons-react'
import { useState } from 'react'
import { Link } from 'react-router-dom'
import { DECISIONS, type SampleRequest } from '../../../electron/domain/shipments/requests.ts'
import { shipmentLink } from '../../../electron/domain/shipments/rules.ts'
import { SHIPMENT_KINDS } from '../../../electron/domain/shipments/schemas.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { formatInstant } from '../../ui/format.ts'
import { Panel } from '../../ui/page.tsx'
import { Pager } from '../../ui/pager.tsx'
import { EmptyState, Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { AnswerDialog, waitingIn } from './answer-dialog.tsx'
import { Scrolling } from './parts.tsx'

const PAGE_SIZE = 10
const COLOURS = { pending: 'gray', approved: 'forest', refused: 'red' }

function RequestPanel({ request, onAnswer }: { request: SampleRequest; onAnswer(): void }) {
  const { amount, recipient, address, country, kind, created_at } = request
  const title = request.is_mine ? 'Sua solicitação' : `De ${request.requester}`
  const terms = [
    formatInstant(created_at),
    `${SHIPMENT_KINDS[kind]} para ${[recipient, address, country].filter(Boolean).join(', ')}`,
    amount && `${amount} de cada`,
  ]
  return (
    <Panel
      title={title}
      description={terms.filter(Boolean).join(' · ')}
      actions={waitingIn(request).length > 0 && <Button onClick={onAnswer}>Responder</Button>}
    >
      <Text size="sm" style={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>
        {request.purpose}
      </Text>
      <Scrolling label={`Amostras da solicitação ${request.uuid.slice(-6)}`} reserved={450}>
        <DataTable
          stickyHeader
          verticalSpacing={3}
          head={['Amostra', 'Espécie', 'Situação', 'Responsável', 'Resposta']}
        >
          {request.samples.map((sample) => (
            <Table.Tr key={sample.record_id}>
              <Table.Td>
                <Anchor component={Link} inherit to={`/registros?registro=${sample.record_id}`}>
                  {sample.code}
                </Anchor>
              </Table.Td>
              <Table.Td fs="italic">{sample.scientific_name}</Table.Td>
              <Table.Td>
                <Badge color={COLOURS[sample.decision]}>{DECISIONS[sample.decision]}</Badge>
              </Table.Td>
              <Table.Td>
                {sample.answered_by ?? (sample.is_owner ? 'Você ou o seu grupo' : 'Oculto')}
              </Table.Td>
              <Table.Td>
                {sample.answer}{' '}
                {sample.shipment && (
                  <Anchor component={Link} inherit to={shipmentLink(sample.shipment)}>
                    Ver a remessa
                  </Anchor>
                )}
              </Table.Td>
            </Table.Tr>
          ))}
        </DataTable>
      </Scrolling>
    </Panel>
  )
}

export function RequestList() {
  const [page, setPage] = useState(1)
  const [answering, setAnswering] = useState<SampleRequest | null>(null)
  return (
    <Loaded query={useCall('shipments.requests', { page, page_size: PAGE_SIZE })}>
      {({ results, count }) => (
        <>
          {count === 0 && (
            <Paper withBorder>
              <EmptyState
                icon={IconMailQuestion}
                title="Nenhuma solicitação"
                description="Para pedir amostras de outras pessoas, encontre-as no Banco de Amostras e use Solicitar amostras."
              />
            </Paper>
          )}
          {results.map((request) => (
            <RequestPanel key={request.uuid} request={request} onAnswer={() => setAnswering(request)} />
          ))}
          <Pager total={Math.ceil(count / PAGE_SIZE)} page={page} onChange={setPage} />
          {answering && <AnswerDialog request={answering} onClose={() => setAnswering(null)} />}
        </>
      )}
    </Loaded>
  )
}
