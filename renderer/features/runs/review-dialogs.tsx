import { Alert, NativeSelect, Stack, Text, TextInput } from '@mantine/core'
import { useState } from 'react'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import { pathogenTargets } from '../../../electron/domain/runs/assay.ts'
import {
  type Judgement,
  RESULT_LABELS,
  resultSchema,
  type Verdict,
} from '../../../electron/domain/runs/calls.ts'
import { listSome } from '../../../electron/domain/runs/layout.ts'
import { earlyDateWarning } from '../../../electron/domain/runs/release-date.ts'
import type { Run } from '../../../electron/domain/runs/schemas.ts'
import { fieldErrors } from '../../ui/field-errors.ts'
import { FormDialog } from '../../ui/form-dialog.tsx'
import { OUTDATED } from '../../ui/form/use-extras.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'
import { optionsOf } from '../../ui/options-of.ts'
import { tally } from './read-panel.tsx'
import { useRunChange } from './use-run-change.ts'

interface DialogProps {
  run: Run
  onClose(): void
}

export function OverruleDialog({ run, verdict, onClose }: DialogProps & { verdict: Verdict }) {
  const { subject, target, proposed } = verdict
  const [result, setResult] = useState(verdict.result)
  const [reason, setReason] = useState(verdict.overrule?.reason ?? '')
  const overrule = useAction('runs.overrule', useRunChange(onClose))
  const errors = fieldErrors(overrule.error)
  return (
    <FormDialog
      title={`Resultado de ${target.name}`}
      submitLabel="Salvar"
      pending={overrule.isPending}
      error={errors.reason ? null : overrule.error}
      onSubmit={() =>
        overrule.mutate({
          uuid: run.uuid,
          version: run.version,
          subject,
          target: target.name,
          result,
          reason,
        })
      }
      onClose={onClose}
    >
      <Text size="sm">
        {run.subjects.find(({ uuid }) => uuid === subject)?.code}: a leitura propõe <b>{proposed}</b>.{' '}
        {verdict.reason}
      </Text>
      <NativeSelect
        label="Resultado"
        data-autofocus
        data={optionsOf(RESULT_LABELS)}
        value={result ?? ''}
        onChange={(event) => setResult(resultSchema.parse(event.currentTarget.value))}
      />
      <TextInput
        label="Motivo"
        description="Fica com o teste, junto do seu nome."
        maxLength={200}
        disabled={result === proposed}
        error={errors.reason}
        value={reason}
        onChange={(event) => setReason(event.currentTarget.value)}
      />
    </FormDialog>
  )
}

/** It releases the version that was on screen when it opened, or nothing. */
export function ReleaseDialog({ onClose, ...opening }: DialogProps & { judgement: Judgement }) {
  const [{ run, judgement }] = useState(opening)
  const [date, setDate] = useState(formatDate(run.event_date ?? ''))
  const release = useAction('runs.release', {
    ...useRunChange(() => {
      notifySuccess('Corrida liberada.')
      onClose()
    }),
    invalidates: [...OUTDATED, 'runs.list', 'runs.tests', 'tubes.', 'pools.', 'changes.', 'inbox.'],
  })
  const errors = fieldErrors(release.error)
  const warning = earlyDateWarning(date, run.subjects)
  return (
    <FormDialog
      title="Liberar os resultados?"
      submitLabel="Liberar"
      pending={release.isPending}
      error={errors.event_date ? null : release.error}
      onSubmit={() => release.mutate({ uuid: run.uuid, version: run.version, event_date: date })}
      onClose={onClose}
    >
      <Stack gap={4}>
        {pathogenTargets(run.rules).map(({ name, pathogen }) => {
          const own = judgement.verdicts.filter(({ target }) => target.name === name)
          const none = own.filter(({ result }) => !result).length
          const counts = [
            ...tally(own).map(({ text }) => text),
            ...(none > 0 ? [`${none} sem resultado`] : []),
          ]
          return (
            <Text key={name} size="sm">
              <b>{name}</b> (<i>{pathogen}</i>):{' '}
              {judgement.blocked.has(name) ? 'bloqueado pelos controles, nenhum resultado' : listSome(counts)}
              .
            </Text>
          )
        })}
      </Stack>
      <Text size="sm">
        Os resultados passam a contar nos registros, em seu nome.
        {run.amount && ` De cada tubo saem ${run.amount} por poço.`}
      </Text>
      {run.subjects.some(({ kind }) => kind === 'pool') && (
        <Text size="sm">
          Um pool conta aqui como um. Negativo, vale para todos os seus tubos. Positivo e de vários animais,
          deixa-os à espera de um teste de cada um.
        </Text>
      )}
      <TextInput
        label="Data dos testes"
        w={160}
        error={errors.event_date}
        value={date}
        onChange={(event) => setDate(event.currentTarget.value)}
      />
      {warning && (
        <Alert role="status" color="yellow" py={4} px="sm">
          {warning}
        </Alert>
      )}
    </FormDialog>
  )
}
