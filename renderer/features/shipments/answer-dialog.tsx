import { Button, Checkbox, Group, Modal, Stack, Table, Text, Textarea, TextInput } from '@mantine/core'
import { useState } from 'react'
import { useNavigate } from 'react-router-dom'
import type { SampleRequest } from '../../../electron/domain/shipments/requests.ts'
import { shipmentLink } from '../../../electron/domain/shipments/rules.ts'
import { describeRemaining } from '../../../electron/domain/tubes/amounts.ts'
import { describeLocation } from '../../../electron/domain/tubes/whereabouts.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { counted } from '../../ui/format.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { ErrorAlert, Loaded } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { SHIPMENT_READS, withChosen } from './links.ts'
import { Scrolling, TubeName } from './parts.tsx'
import type { OwnTube } from './scans.tsx'

interface Props {
  request: SampleRequest
  onClose(): void
}

export function waitingIn({ samples }: SampleRequest) {
  return samples.filter(({ is_owner, decision }) => is_owner && decision === 'pending')
}

function AnswerForm({ request, tubes, onClose }: Props & { tubes: OwnTube[] }) {
  const navigate = useNavigate()
  const [chosen, setChosen] = useState(
    () =>
      new Set(
        [...Map.groupBy(tubes, ({ record_id }) => record_id).values()].flatMap(([first]) => first?.id ?? []),
      ),
  )
  const [amounts, setAmounts] = useState<Record<number, string>>({})
  const [answer, setAnswer] = useState('')
  const save = useAction('shipments.answer', {
    invalidates: SHIPMENT_READS,
    onSuccess({ shipment }) {
      notifySuccess('Resposta enviada.')
      return shipment ? navigate(shipmentLink(shipment)) : onClose()
    },
  })
  const amountOf = (id: number): string => amounts[id] ?? request.amount ?? ''
  const going = tubes.filter(({ id }) => chosen.has(id))
  const approved = new Set(going.map(({ record_id }) => record_id)).size
  const reply = (some: OwnTube[]) => () =>
    save.mutate({ uuid: request.uuid, answer, tubes: some.map(({ id }) => ({ id, amount: amountOf(id) })) })

  return (
    <Stack gap="sm">
      <Text size="sm">
        Marque os tubos que irão; eles formam uma remessa preparada. As amostras sem tubo marcado ficam
        recusadas. Ao responder, o seu nome aparece para quem pediu.
      </Text>
      <Scrolling label="Tubos disponíveis" reserved={400}>
        <DataTable
          stickyHeader
          verticalSpacing={3}
          head={['Vai', 'Tubo', 'Onde está', 'Resta', 'Quantidade']}
        >
          {tubes.map((tube) => (
            <Table.Tr key={tube.id}>
              <Table.Td>
                <Checkbox
                  aria-label={`Enviar ${tube.code}`}
                  checked={chosen.has(tube.id)}
                  onChange={(event) => setChosen(withChosen(chosen, [tube.id], event.currentTarget.checked))}
                />
              </Table.Td>
              <Table.Td>
                <TubeName tube={tube} />
              </Table.Td>
              <Table.Td>{describeLocation(tube)}</Table.Td>
              <Table.Td>{describeRemaining(tube) || '—'}</Table.Td>
              <Table.Td>
                <TextInput
                  size="xs"
                  w={110}
                  aria-label={`Quantidade de ${tube.code}`}
                  placeholder="Tubo inteiro"
                  disabled={!chosen.has(tube.id)}
                  value={amountOf(tube.id)}
                  onChange={(event) => setAmounts({ ...amounts, [tube.id]: event.currentTarget.value })}
                />
              </Table.Td>
            </Table.Tr>
          ))}
        </DataTable>
      </Scrolling>
      <Textarea label="Mensagem" value={answer} onChange={(event) => setAnswer(event.currentTarget.value)} />
      <ErrorAlert error={save.error} />
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={onClose}>
          Cancelar
        </Button>
        <Button variant="default" disabled={save.isPending} onClick={reply([])}>
          Recusar tudo
        </Button>
        <Button disabled={approved === 0} loading={save.isPending} onClick={reply(going)}>
          Aprovar {approved} de {counted(waitingIn(request).length, 'amostra')}
        </Button>
      </Group>
    </Stack>
  )
}

export function AnswerDialog(props: Props) {
  const ids = waitingIn(props.request)
    .map(({ record_id }) => record_id)
    .join()
  return (
    <Modal
      opened
      size={940}
      title="Responder à solicitação"
      closeOnClickOutside={false}
      onClose={props.onClose}
    >
      <Loaded query={useCall('tubes.list', { which: 'stored', ids }, { gcTime: 0 })}>
        {(tubes) => (
          <AnswerForm {...props} tubes={tubes.filter((tube): tube is OwnTube => tube.id !== null)} />
        )}
      </Loaded>
    </Modal>
  )
}
