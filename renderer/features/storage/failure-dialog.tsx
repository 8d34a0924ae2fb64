import { Autocomplete, Checkbox, Group, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useDebouncedValue } from '@mantine/hooks'
import { parseDate } from '../../../electron/domain/parse/date.ts'
import { parseNumber } from '../../../electron/domain/parse/number.ts'
import { localInstant, WHOLE_DAY } from '../../../electron/domain/storage/failure.ts'
import { fieldErrors } from '../../ui/field-errors.ts'
import { FormDialog } from '../../ui/form-dialog.tsx'
import { counted } from '../../ui/format.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { TUBE_READS } from '../tubes/links.ts'

const COUNT_DELAY_MS = 300
const ENDS = [
  { date: 'started_at', time: 'start', label: 'Início', seconds: '00' },
  { date: 'ended_at', time: 'end', label: 'Fim', seconds: '59' },
] as const

type Typed = Record<'freezer' | 'started_at' | 'start' | 'ended_at' | 'end', string>

function readPeriod(typed: Typed) {
  const period = { freezer: typed.freezer.trim(), started_at: '', ended_at: '' }
  const errors: Partial<Typed> = period.freezer ? {} : { freezer: 'Informe o freezer.' }
  for (const { date, time, seconds } of ENDS) {
    const day = parseDate(typed[date])
    const [, hours, minutes = '00'] =
      /^([01]?\d|2[0-3])(?:[:h]([0-5]\d)?)?$/.exec(typed[time].trim() || WHOLE_DAY[time]) ?? []
    if (!hours) errors[time] = 'Use hh:mm.'
    if (!typed[date].trim()) errors[date] = 'Informe a data.'
    else if (!day.ok) errors[date] = day.message
    else if (day.value.length < 10) errors[date] = 'Informe o dia, o mês e o ano.'
    else if (hours) period[date] = localInstant(day.value, `${hours.padStart(2, '0')}:${minutes}`, seconds)
  }
  return { period, errors, isValid: Object.keys(errors).length === 0 }
}

interface Props {
  freezer: string
  known: string[]
  onClose(): void
}

export function FailureDialog({ freezer, known, onClose }: Props) {
  const form = useForm({
    initialValues: {
      freezer,
      started_at: '',
      start: '',
      ended_at: '',
      end: '',
      temperature: '',
      thawed: null as boolean | null,
      with_entered_later: false,
      notes: '',
    },
  })
  const { values } = form
  const [settled] = useDebouncedValue(values, COUNT_DELAY_MS)
  const counting = readPeriod(settled)
  const reach = useCall('storage.failureReach', counting.period, { enabled: counting.isValid, gcTime: 0 })
  const degrees = parseNumber(values.temperature.replace(/\s*[°º]?\s*c?$/i, '').replace('−', '-'))
  const thawed = values.thawed ?? (degrees.ok && degrees.value >= 0)
  const save = useAction('storage.recordFailure', {
    invalidates: TUBE_READS.filter((prefix) => prefix !== 'storage.').concat('storage.failures'),
    onSuccess({ tubes }) {
      notifySuccess(`Falha registrada em ${counted(tubes, 'tubo')}.`)
      onClose()
    },
    onError: (error) => form.setErrors(fieldErrors(error)),
  })

  function submit(): void {
    const { period, errors, isValid } = readPeriod(values)
    form.setErrors({ ...errors, ...(!degrees.ok && { temperature: 'Informe a temperatura, como -20.' }) })
    if (!isValid || !degrees.ok) return
    const { notes, with_entered_later } = values
    save.mutate({ ...period, temperature: degrees.value, thawed, with_entered_later, notes })
  }

  return (
    <FormDialog
      title="Falha de freezer"
      submitLabel="Registrar e marcar os tubos"
      pending={save.isPending}
      error={save.error?.fields ? null : save.error}
      onSubmit={submit}
      onClose={onClose}
    >
      <Autocomplete
        label="Freezer"
        withAsterisk
        data={known}
        openOnFocus={false}
        {...form.getInputProps('freezer')}
      />
      {ENDS.map(({ date, time, label }) => (
        <Group key={date} grow align="flex-start" gap="xs">
          <TextInput
            label={label}
            withAsterisk
            placeholder="dd/mm/aaaa"
            data-autofocus={time === 'start' || undefined}
            {...form.getInputProps(date)}
          />
          <TextInput
            label={`Hora do ${label.toLowerCase()}`}
            placeholder={WHOLE_DAY[time]}
            {...form.getInputProps(time)}
          />
        </Group>
      ))}
      <Group grow align="flex-start" gap="xs">
        <TextInput label="Temperatura máxima (°C)" withAsterisk {...form.getInputProps('temperature')} />
        <Checkbox
          mt={32}
          label="Os tubos descongelaram"
          checked={thawed}
          onChange={(event) => form.setFieldValue('thawed', event.currentTarget.checked)}
        />
      </Group>
      <TextInput label="Observações" maxLength={500} {...form.getInputProps('notes')} />
      <Text role="status" size="sm" c={reach.error ? 'red' : undefined}>
        {reach.data
          ? `${counted(reach.data.tubes, 'tubo estava', 'tubos estavam')} neste freezer no período${reach.data.left_since > 0 ? `, contando ${counted(reach.data.left_since, 'que já saiu', 'que já saíram')}` : ''}.`
          : ((reach.error?.fields && Object.values(fieldErrors(reach.error))[0]) ??
            reach.error?.message ??
            'Marca os tubos que estavam no freezer no período, de todas as pessoas.')}
      </Text>
      {!!reach.data?.entered_later && (
        <Checkbox
          label={`Marcar também ${counted(reach.data.entered_later, 'tubo cadastrado', 'tubos cadastrados')} depois da falha`}
          description="São anteriores a ela e foram cadastrados neste freezer, mas não há registro de onde estavam."
          {...form.getInputProps('with_entered_later', { type: 'checkbox' })}
        />
      )}
    </FormDialog>
  )
}
