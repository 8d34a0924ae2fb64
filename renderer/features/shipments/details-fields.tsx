import {
  Anchor,
  Autocomplete,
  Checkbox,
  Group,
  NativeSelect,
  Stack,
  Textarea,
  TextInput,
} from '@mantine/core'
import { useForm, type UseFormReturnType } from '@mantine/form'
import { type ReactNode, useState } from 'react'
import { formatDecimal } from '../../../electron/domain/catalogue/format-field.ts'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import { isAbroad } from '../../../electron/domain/shipments/rules.ts'
import { type Shipment, SHIPMENT_KINDS } from '../../../electron/domain/shipments/schemas.ts'
import { notifyError, notifySuccess } from '../../ui/notify.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { optionsOf } from '../../ui/options-of.ts'

function typedDetails(shipment?: Shipment) {
  return {
    kind: shipment?.kind ?? 'loan',
    recipient: shipment?.recipient ?? '',
    contact: shipment?.contact ?? '',
    address: shipment?.address ?? '',
    country: shipment?.country ?? '',
    sent_date: formatDate(shipment?.sent_date ?? ''),
    return_due_date: formatDate(shipment?.return_due_date ?? ''),
    carrier: shipment?.carrier ?? '',
    tracking_code: shipment?.tracking_code ?? '',
    sender_phone: shipment?.sender_phone ?? '',
    sisgen_number: shipment?.sisgen_number ?? '',
    dry_ice_kg: shipment?.dry_ice_kg ? formatDecimal(shipment.dry_ice_kg) : '',
    un3373: shipment?.un3373 ?? false,
    notes: shipment?.notes ?? '',
  }
}

export type TypedDetails = ReturnType<typeof typedDetails>
export type DetailsForm = UseFormReturnType<TypedDetails>

export function useDetailsForm(shipment?: Shipment, drafted?: Partial<TypedDetails>): DetailsForm {
  return useForm({
    initialValues: { ...typedDetails(shipment), ...drafted },
    validate: { recipient: (name) => (name.trim() ? null : 'Informe o destinatário.') },
  })
}

/** The deadline's field is off for a transfer, and what it still holds is not sent. */
export function detailsOf({ values }: DetailsForm) {
  return { ...values, return_due_date: values.kind === 'transfer' ? '' : values.return_due_date }
}

function Pair({ children }: { children: ReactNode }) {
  return (
    <Group grow align="flex-start" gap="xs">
      {children}
    </Group>
  )
}

export function DetailsFields({ form }: { form: DetailsForm }) {
  const recipients = useCall('shipments.recipients', undefined).data ?? []
  const forget = useAction('shipments.forgetRecipient', {
    invalidates: ['shipments.recipients'],
    onSuccess: () => notifySuccess('Destinatário retirado da agenda.'),
    onError: (error) => notifyError(error),
  })
  const [filledFrom, setFilledFrom] = useState<string | null>(null)
  const saved = recipients.find(({ recipient }) => recipient === form.values.recipient)?.uuid
  const names = (inBook: boolean) =>
    recipients.filter(({ uuid }) => Boolean(uuid) === inBook).map(({ recipient }) => recipient)
  const field = (name: keyof DetailsForm['values'], label: string) => ({ label, ...form.getInputProps(name) })

  /** An address that came with one name must not stay under another. One that was typed stays. */
  function chooseRecipient(recipient: string): void {
    const known = recipients.find((each) => each.recipient === recipient)
    const filled = recipients.find((each) => each.recipient === filledFrom)
    form.setFieldValue('recipient', recipient)
    for (const name of ['contact', 'address', 'country'] as const)
      if (
        form.values[name] === (filled?.[name] ?? '') ||
        (known?.[name] && form.values[name] === form.getInitialValues()[name])
      )
        form.setFieldValue(name, known?.[name] ?? '')
    setFilledFrom(known ? recipient : null)
  }

  return (
    <Stack gap={6}>
      <Autocomplete
        {...field('recipient', 'Destinatário')}
        withAsterisk
        placeholder="Laboratório, nome da agenda ou um novo"
        data={[
          { group: 'Agenda', items: names(true) },
          { group: 'Laboratórios', items: names(false) },
        ]}
        onChange={chooseRecipient}
      />
      {saved && (
        <Anchor
          component="button"
          type="button"
          size="xs"
          ta="left"
          onClick={() => forget.mutate({ uuid: saved })}
        >
          Tirar este destinatário da agenda
        </Anchor>
      )}
      <Pair>
        <TextInput {...field('contact', 'Contato')} />
        <TextInput {...field('country', 'País')} placeholder="Brasil" />
      </Pair>
      <Textarea {...field('address', 'Endereço')} autosize minRows={1} />
      <Pair>
        <NativeSelect {...field('kind', 'Tipo')} data={optionsOf(SHIPMENT_KINDS)} />
        <TextInput {...field('sent_date', 'Data do envio')} placeholder="O dia em que sair" />
        <TextInput
          {...field('return_due_date', 'Devolução prevista')}
          placeholder="dd/mm/aaaa"
          disabled={form.values.kind === 'transfer'}
        />
      </Pair>
      <Pair>
        <TextInput {...field('carrier', 'Transportadora')} />
        <TextInput {...field('tracking_code', 'Código de rastreio')} />
      </Pair>
      <Pair>
        <TextInput {...field('sender_phone', 'Seu telefone')} />
        <TextInput {...field('dry_ice_kg', 'Gelo seco (kg)')} />
        {isAbroad(form.values) && <TextInput {...field('sisgen_number', 'Nº no SisGen')} />}
      </Pair>
      <Textarea {...field('notes', 'Observações')} autosize minRows={1} maxRows={4} />
      <Checkbox
        mt={4}
        label="Imprimir a marca UN3373 na etiqueta externa"
        {...form.getInputProps('un3373', { type: 'checkbox' })}
      />
    </Stack>
  )
}
