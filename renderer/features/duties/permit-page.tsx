import { Alert, Button, Group, Paper, Stack, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useState } from 'react'
import { Link, useNavigate, useParams } from 'react-router-dom'
import { joined } from '../../../electron/domain/animals/describe.ts'
import { documentTable } from '../../../electron/domain/documents/document.ts'
import { type Permit, permitName, PERMITS_PAGE, reportYear } from '../../../electron/domain/duties/permits.ts'
import { formatDate, today } from '../../../electron/domain/parse/date.ts'
import { Attachments } from '../../ui/attachments/attachments.tsx'
import { confirm } from '../../ui/confirm.tsx'
import { fieldErrors } from '../../ui/field-errors.ts'
import { notifyError } from '../../ui/notify.tsx'
import { Page } from '../../ui/page.tsx'
import { Loaded } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { DocumentButtons } from '../documents/document-buttons.tsx'
import { DocumentView } from '../documents/document-view.tsx'
import { SaveSheetButton } from '../documents/save-sheet-button.tsx'
import { PermitDialog } from './permit-dialog.tsx'
import { PermitBadges, permitRecordsLink } from './permit-parts.tsx'

function SupportSheet({ permit }: { permit: Permit }) {
  const year = reportYear(permit, today())
  const [period, setPeriod] = useState({ from: formatDate(year.from), to: formatDate(year.to) })
  const form = useForm({ initialValues: period })
  const source = { uuid: permit.uuid, ...period }
  const sheet = useCall('permits.sheet', source, { gcTime: 0 })
  const errors = fieldErrors(sheet.error)
  const refusal = errors.from ?? errors.to
  // What is printed is the period on screen, so none is while another is being typed.
  const isShown = sheet.isSuccess && form.values.from === period.from && form.values.to === period.to
  return (
    <>
      <form noValidate onSubmit={form.onSubmit(setPeriod)}>
        <Group gap="xs" align="flex-end">
          <TextInput
            w={150}
            label="Início do período"
            {...form.getInputProps('from')}
            error={Boolean(errors.from)}
          />
          <TextInput
            w={150}
            label="Fim do período"
            {...form.getInputProps('to')}
            error={Boolean(errors.to)}
          />
          <Button type="submit" variant={isShown ? 'default' : 'filled'} mr="auto">
            Mostrar
          </Button>
          <DocumentButtons source={{ kind: 'permit', ...source }} disabled={!isShown} />
          {sheet.data && (
            <SaveSheetButton
              name="folha-de-apoio"
              disabled={!isShown}
              read={() => documentTable(sheet.data.document)}
            />
          )}
        </Group>
      </form>
      {refusal ? (
        <Alert color="red">{refusal}</Alert>
      ) : (
        <Loaded query={sheet}>{({ document }) => <DocumentView document={document} />}</Loaded>
      )}
    </>
  )
}

function PermitView({ permit }: { permit: Permit }) {
  const navigate = useNavigate()
  const [editing, setEditing] = useState(false)
  const { uuid, issued_date, expiry_date, notes } = permit
  const removal = useAction('permits.remove', {
    invalidates: ['permits.list'],
    onSuccess: () => navigate(PERMITS_PAGE),
    onError: (error) => notifyError(error),
  })
  async function remove(): Promise<void> {
    const message =
      'Os registros continuam com o número. Para trazê-la de volta, com os anexos, use Desfazer em Atividade.'
    if (
      await confirm({
        title: `Excluir a licença ${permitName(permit)}?`,
        message,
        confirmLabel: 'Excluir',
        danger: true,
      })
    )
      removal.mutate({ uuid })
  }
  return (
    <Page
      width={1300}
      title={permitName(permit)}
      description={
        <>
          {joined(
            `Emitida em ${formatDate(issued_date)}`,
            expiry_date && `válida até ${formatDate(expiry_date)}`,
          )}{' '}
          <PermitBadges permit={permit} />
        </>
      }
      actions={
        <>
          <Button variant="default" component={Link} to={PERMITS_PAGE}>
            Todas as licenças
          </Button>
          <Button variant="default" component={Link} to={permitRecordsLink(permit)}>
            Ver registros
          </Button>
          <Button variant="default" onClick={() => setEditing(true)}>
            Editar
          </Button>
          <Button variant="subtle" color="red" onClick={() => void remove()}>
            Excluir
          </Button>
        </>
      }
    >
      <Paper withBorder p="sm">
        <Stack gap="xs">
          {notes && (
            <Text size="sm" style={{ whiteSpace: 'pre-line' }}>
              {notes}
            </Text>
          )}
          <Attachments entity="permit" uuid={uuid} />
        </Stack>
      </Paper>
      <SupportSheet key={`${uuid} ${issued_date} ${expiry_date}`} permit={permit} />
      {editing && (
        <PermitDialog permit={permit} onSaved={() => setEditing(false)} onClose={() => setEditing(false)} />
      )}
    </Page>
  )
}

export default function PermitPage() {
  const { uuid = '' } = useParams()
  return (
    <Loaded query={useCall('permits.read', { uuid }, { gcTime: 0 })}>
      {(permit) => <PermitView permit={permit} />}
    </Loaded>
  )
}
