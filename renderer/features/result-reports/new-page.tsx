import { Alert, Button, Flex, Paper, Stack, Text, Textarea, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { IconFileCheck } from '@tabler/icons-react'
import { useState } from 'react'
import { useNavigate, useSearchParams } from 'react-router-dom'
import {
  lineKey,
  type ReportDraft,
  reportLink,
  type ReportSubject,
} from '../../../electron/domain/result-reports/schemas.ts'
import { useSession } from '../../ui/app-state.ts'
import { fieldErrors } from '../../ui/field-errors.ts'
import { counted } from '../../ui/format.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { Page } from '../../ui/page.tsx'
import { EmptyState, ErrorAlert, Loaded } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { useUnsaved } from '../../ui/use-unsaved.ts'
import { ResultChoice } from './result-choice.tsx'

interface FormProps {
  draft: ReportDraft
  subject: ReportSubject
  onOutdated(): void
}

function ReportForm({ draft, subject: { replaces }, onOutdated }: FormProps) {
  const navigate = useNavigate()
  const { user } = useSession()
  const { lines, requester, registration, remarks, foreign_count } = draft
  const [choices, setChoices] = useState(new Map<string, boolean>())
  const form = useForm({ initialValues: { requester, registration, remarks, reason: '' } })
  const issue = useAction('resultReports.issue', {
    invalidates: ['resultReports.list'],
    onSuccess({ uuid, number }) {
      notifySuccess(`Laudo ${number} emitido.`)
      void navigate(reportLink(uuid), { replace: true })
    },
    onError(error) {
      form.setErrors(fieldErrors(error))
      if (error.status === 409) onOutdated()
    },
  })
  useUnsaved(form.isDirty())
  const isChosen = (line: ReportDraft['lines'][number]): boolean => choices.get(lineKey(line)) ?? line.chosen
  const tests = lines
    .filter(isChosen)
    .map(({ test_uuid, sample_uuid, digest }) => ({ test_uuid, sample_uuid, digest }))
  const cancels = Boolean(replaces) && tests.length === 0
  return (
    <Flex gap="md" align="flex-start">
      <Paper withBorder p="sm" flex={1} miw={0}>
        {foreign_count > 0 && (
          <Alert color="yellow" p="xs" mb="xs">
            {counted(foreign_count, 'amostra de outra pessoa ficou', 'amostras de outras pessoas ficaram')} de
            fora. Só o responsável emite o laudo.
          </Alert>
        )}
        {lines.length > 0 ? (
          <ResultChoice
            lines={lines}
            isChosen={isChosen}
            onChoose={(some, chosen) =>
              setChoices(new Map([...choices, ...some.map((line) => [lineKey(line), chosen] as const)]))
            }
          />
        ) : (
          <EmptyState
            icon={IconFileCheck}
            title="Nenhum resultado para o laudo"
            description="Um laudo é de um animal, de uma seleção de registros ou de uma corrida que já tenham resultados."
          />
        )}
      </Paper>
      <Paper withBorder p="md" w={330} flex="none" pos="sticky" top={12}>
        <form noValidate onSubmit={form.onSubmit((values) => issue.mutate({ ...values, tests, replaces }))}>
          <Stack gap="xs">
            {replaces && (
              <Textarea
                label="Motivo da nova versão"
                withAsterisk
                autoFocus
                {...form.getInputProps('reason')}
              />
            )}
            <Textarea
              label="Solicitante"
              withAsterisk
              autoFocus={!replaces}
              {...form.getInputProps('requester')}
            />
            <Textarea
              label="Observações"
              autosize
              minRows={3}
              maxRows={8}
              {...form.getInputProps('remarks')}
            />
            <TextInput
              label="Registro profissional"
              description={`De ${user?.name}, que libera o laudo.`}
              placeholder="Conselho, UF e número"
              withAsterisk
              {...form.getInputProps('registration')}
            />
            <Text size="xs" c="dimmed">
              {draft.letterhead && `Sai com o timbre de ${draft.letterhead}. `}
              Depois de emitido, um laudo não é alterado nem excluído: uma correção é uma nova versão.
            </Text>
            <ErrorAlert error={issue.error?.fields ? null : issue.error} />
            <Button
              type="submit"
              color={cancels ? 'red' : undefined}
              disabled={tests.length === 0 && !cancels}
              loading={issue.isPending}
            >
              {cancels ? 'Cancelar o laudo' : `Emitir com ${counted(tests.length, 'resultado')}`}
            </Button>
          </Stack>
        </form>
      </Paper>
    </Flex>
  )
}

export default function NewReportPage() {
  const [params] = useSearchParams()
  const subject: ReportSubject = Object.fromEntries(params)
  const query = useCall('resultReports.draft', subject, { gcTime: 0 })
  const replaces = query.data?.replaces
  return (
    <Page title={replaces ? `Corrigir o laudo ${replaces}` : 'Novo laudo'}>
      <Loaded query={query}>
        {(draft) => (
          <ReportForm
            key={String(params)}
            draft={draft}
            subject={subject}
            onOutdated={() => void query.refetch()}
          />
        )}
      </Loaded>
    </Page>
  )
}
