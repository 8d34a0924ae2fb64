import { TextInput, type TextInputProps } from '@mantine/core'

interface ReasonFieldProps extends Omit<TextInputProps, 'onChange'> {
  onChange(reason: string): void
}

export function ReasonField({ onChange, required, ...input }: ReasonFieldProps) {
  return (
    <TextInput
      label={required ? 'Motivo da correção' : 'Motivo (opcional)'}
      description="Fica em Atividade e no histórico, para você e o seu grupo."
      withAsterisk={required}
      maxLength={500}
      onChange={(event) => onChange(event.currentTarget.value)}
      {...input}
    />
  )
}
