import { Alert, Button, Group, Menu, Paper, Stack, Text } from '@mantine/core'
import { IconChevronDown, IconPrinter } from '@tabler/icons-react'
import { useState } from 'react'
import { Link, useNavigate, useParams } from 'react-router-dom'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import { hasLeft, isAway } from '../../../electron/domain/shipments/rules.ts'
import { SHIPMENT_KINDS, type ShipmentDetail } from '../../../electron/domain/shipments/schemas.ts'
import { useCapability } from '../../ui/app-state.ts'
import { Attachments } from '../../ui/attachments/attachments.tsx'
import { confirm } from '../../ui/confirm.tsx'
import { counted } from '../../ui/format.ts'
import { notifyError } from '../../ui/notify.tsx'
import { Page } from '../../ui/page.tsx'
import { ErrorAlert, Loaded } from '../../ui/states.tsx'
import { useAction, useCall, useInvalidate } from '../../ui/use-call.ts'
import { EditDialog, PrintDialog } from './dialogs.tsx'
import { RETURNS, SHIPMENT_READS } from './links.ts'
import { StateBadges } from './parts.tsx'
import { PartnerMenu, PartnerResults } from './partner.tsx'
import { ShipmentTubes } from './shipment-tubes.tsx'

function Facts({ shipment }: { shipment: ShipmentDetail }) {
  const facts = {
    Contato: shipment.contact,
    Endereço: shipment.address,
    País: shipment.country,
    Remetente: shipment.sender,
    'Data do envio': formatDate(shipment.sent_date ?? ''),
    'Devolução prevista': formatDate(shipment.return_due_date ?? ''),
    Transportadora: shipment.carrier,
    'Código de rastreio': shipment.tracking_code,
    'Nº no SisGen': shipment.sisgen_number,
    Observações: shipment.notes,
  }
  return (
    <Paper withBorder p="sm" flex="1 1 280px" miw={0}>
      <Stack gap={6}>
        <StateBadges shipment={shipment} />
        {Object.entries(facts).map(
          ([label, value]) =>
            value && (
              <Text key={label} size="sm" style={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>
                <Text span inherit c="dimmed">
                  {label}:
                </Text>{' '}
                {value}
              </Text>
            ),
        )}
        <Attachments entity="shipment" uuid={shipment.uuid} compact />
      </Stack>
    </Paper>
  )
}

const QUESTIONS = {
  recall: {
    title: 'Cancelar o envio',
    confirmLabel: 'Cancelar o envio',
    cancelLabel: 'Manter o envio',
    danger: true,
    message:
      'Use só se os tubos não saíram. A remessa volta a ser preparada, e cada tubo recupera a quantidade e, se ainda estiver livre, a posição.',
  },
  close: {
    title: 'Encerrar a remessa',
    confirmLabel: 'Encerrar',
    message: 'O que não voltou fica com o destinatário, e não haverá mais aviso de atraso.',
  },
}

function ShipmentView({ shipment }: { shipment: ShipmentDetail }) {
  const { uuid, items, returned_count } = shipment
  const navigate = useNavigate()
  const invalidate = useInvalidate()
  const [dialog, setDialog] = useState<'print' | 'edit' | null>(null)
  const act = useAction('shipments.act', {
    invalidates: SHIPMENT_READS,
    onError: () => invalidate('shipments.read'),
  })
  const remove = useAction('shipments.remove', {
    invalidates: ['shipments.list', 'shipments.requests'],
    onSuccess: () => navigate('/remessas', { replace: true }),
    onError: (error) => notifyError(error),
  })
  const left = hasLeft(shipment)
  const exchanges = useCapability('packages') && left
  const reply = useCall('packages.reply', { uuid }, { enabled: exchanges, gcTime: 0 })

  async function send(): Promise<void> {
    const missing = items.filter(({ checked }) => !checked).length
    const message = `Falta conferir ${counted(missing, 'tubo')}. Todos os tubos da lista constarão como enviados.`
    if (
      missing === 0 ||
      (await confirm({ title: 'Enviar sem conferir?', message, confirmLabel: 'Enviar assim mesmo' }))
    )
      act.mutate({ uuid, action: 'send', unchecked: missing > 0 })
  }
  async function ask(action: keyof typeof QUESTIONS): Promise<void> {
    if (await confirm(QUESTIONS[action])) act.mutate({ uuid, action })
  }
  async function askToRemove(): Promise<void> {
    const message = 'Os tubos continuam onde estão.'
    if (await confirm({ title: 'Excluir a remessa', message, confirmLabel: 'Excluir', danger: true }))
      remove.mutate({ uuid })
  }

  return (
    <Page
      title={`Remessa ${shipment.code}`}
      description={`${SHIPMENT_KINDS[shipment.kind]} para ${shipment.recipient}`}
      actions={
        <>
          <Menu position="bottom-end" withInitialFocusPlaceholder={false}>
            <Menu.Target>
              <Button variant="default" rightSection={<IconChevronDown size={14} />}>
                Alterar
              </Button>
            </Menu.Target>
            <Menu.Dropdown>
              <Menu.Item onClick={() => setDialog('edit')}>Editar os dados…</Menu.Item>
              {isAway(shipment) && <Menu.Item onClick={() => void ask('close')}>Encerrar…</Menu.Item>}
              {left && returned_count === 0 && (
                <Menu.Item onClick={() => void ask('recall')}>Cancelar o envio…</Menu.Item>
              )}
              {!left && <Menu.Item onClick={() => void askToRemove()}>Excluir…</Menu.Item>}
            </Menu.Dropdown>
          </Menu>
          <Button
            variant="default"
            leftSection={<IconPrinter size={16} />}
            onClick={() => setDialog('print')}
          >
            Documentos
          </Button>
          {exchanges && <PartnerMenu shipment={shipment} />}
          {!left && (
            <Button loading={act.isPending} onClick={() => void send()}>
              Enviar
            </Button>
          )}
          {left && returned_count < items.length && (
            <Button component={Link} to={`${RETURNS}?remessa=${uuid}`}>
              Receber devolução
            </Button>
          )}
        </>
      }
    >
      <ErrorAlert error={act.error ?? reply.error} />
      {shipment.needs_review && (
        <Alert color="orange" p="xs">
          <Group justify="space-between" gap="xs">
            Esta remessa veio dos campos de envio dos tubos, e nada foi descontado deles. Confira quanto resta
            em cada um.
            <Button size="xs" variant="default" onClick={() => act.mutate({ uuid, action: 'reviewed' })}>
              Marcar como revisada
            </Button>
          </Group>
        </Alert>
      )}
      {exchanges && reply.data?.results[0] && <PartnerResults uuid={uuid} reply={reply.data} />}
      <Group align="flex-start" gap="sm">
        <ShipmentTubes shipment={shipment} receipt={exchanges ? reply.data?.receipt : undefined} />
        <Facts shipment={shipment} />
      </Group>
      {dialog === 'print' && <PrintDialog shipment={shipment} onClose={() => setDialog(null)} />}
      {dialog === 'edit' && <EditDialog shipment={shipment} onClose={() => setDialog(null)} />}
    </Page>
  )
}

export default function ShipmentPage() {
  const { uuid = '' } = useParams()
  return (
    <Loaded query={useCall('shipments.read', { uuid }, { gcTime: 0 })} height={400}>
      {(shipment) => <ShipmentView key={uuid} shipment={shipment} />}
    </Loaded>
  )
}
