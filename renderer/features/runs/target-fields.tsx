import { Checkbox, CloseButton, Group, NativeSelect, NumberInput, Paper, TextInput } from '@mantine/core'
import { z } from 'zod'
import type { Target } from '../../../electron/domain/runs/assay.ts'
import { useFields } from '../../ui/form/field.tsx'
import { PathogenSearch } from '../../ui/pickers/pathogen-search.tsx'

const text = z.string()
const typedCt = z.union([z.string(), z.number()])

export const typedTargetSchema = z.object({
  /** Tells the rows apart while others are removed. */
  key: text,
  ...{ name: text, dye: text, pathogen: text, category: text, gene: text, internal_control: z.boolean() },
  ...{ positive_ct: typedCt, doubtful_ct: typedCt, control_min_ct: typedCt, control_max_ct: typedCt },
})

export type TypedTarget = z.infer<typeof typedTargetSchema>

const CTS = ['positive_ct', 'doubtful_ct', 'control_min_ct', 'control_max_ct'] as const

export function asTyped(target?: Target): TypedTarget {
  const names = [...CTS, 'name', 'dye', 'pathogen', 'category', 'gene'] as const
  return typedTargetSchema.parse({
    ...Object.fromEntries(names.map((name) => [name, target?.[name] ?? ''])),
    key: target?.name ?? crypto.randomUUID(),
    internal_control: target?.internal_control ?? false,
  })
}

/** A number input holds text while it ends in a zero or in its decimal mark. */
export function asSent(typed: TypedTarget) {
  const ct = (name: (typeof CTS)[number]) => (typed[name] === '' ? null : Number(typed[name]))
  return {
    ...typed,
    positive_ct: ct('positive_ct'),
    doubtful_ct: ct('doubtful_ct'),
    control_min_ct: ct('control_min_ct'),
    control_max_ct: ct('control_max_ct'),
  }
}

interface TargetFieldsProps {
  target: TypedTarget
  index: number
  byCt: boolean
  onChange(changes: Partial<TypedTarget>): void
  onRemove(): void
}

export function TargetFields({ target, index, byCt, onChange, onRemove }: TargetFieldsProps) {
  const { errors, vocabularies } = useFields()
  const place = (name: string) => ({
    'data-path': `targets.${index}.${name}`,
    error: errors[`targets.${index}.${name}`],
  })
  const textOf = (name: 'name' | 'dye' | 'gene' | 'category') => ({
    ...place(name),
    value: target[name],
    onChange: (event: { currentTarget: { value: string } }) =>
      onChange({ [name]: event.currentTarget.value }),
  })
  const ct = (name: (typeof CTS)[number], label: string, placeholder?: string) => (
    <NumberInput
      w={180}
      label={label}
      placeholder={placeholder}
      withAsterisk={name === 'positive_ct'}
      hideControls
      allowNegative={false}
      decimalSeparator=","
      decimalScale={2}
      {...place(name)}
      value={target[name]}
      onChange={(value) => onChange({ [name]: value })}
    />
  )
  const sought = !target.internal_control
  return (
    <Paper role="group" aria-label={`Alvo ${index + 1}`} withBorder p="xs" mb="xs" radius="sm">
      <Group gap="xs" align="flex-start" wrap="nowrap">
        <TextInput w={180} withAsterisk label={byCt ? 'Nome no equipamento' : 'Nome'} {...textOf('name')} />
        {byCt && <TextInput w={110} label="Fluoróforo" {...textOf('dye')} />}
        {sought && (
          <>
            <NativeSelect
              w={130}
              label="Categoria"
              withAsterisk
              data={[
                { value: '', label: 'Selecione' },
                ...vocabularies.pathogen_category.map(({ code, label }) => ({ value: code, label })),
              ]}
              {...textOf('category')}
            />
            <div style={{ flex: 1 }}>
              <PathogenSearch
                withAsterisk
                {...place('pathogen')}
                category={target.category}
                onCategory={(category) => onChange({ category })}
                value={target.pathogen}
                onChange={(pathogen) => onChange({ pathogen })}
              />
            </div>
            <TextInput w={120} label="Gene" {...textOf('gene')} />
          </>
        )}
        {!sought && byCt && ct('positive_ct', 'Válido até Ct')}
        <Checkbox
          mt={33}
          ml="auto"
          label="Controle interno"
          {...place('internal_control')}
          checked={!sought}
          onChange={() => onChange({ internal_control: sought })}
        />
        <CloseButton mt={28} aria-label={`Tirar o alvo ${index + 1}`} onClick={onRemove} />
      </Group>
      {sought && byCt && (
        <Group gap="xs" align="flex-start" mt={4}>
          {ct('positive_ct', 'Positivo até Ct')}
          {ct('doubtful_ct', 'Duvidoso até Ct', 'Sem faixa duvidosa')}
          {ct('control_min_ct', 'Controle positivo: de Ct', 'Qualquer')}
          {ct('control_max_ct', 'Controle positivo: até Ct', 'O de um positivo')}
        </Group>
      )}
    </Paper>
  )
}
