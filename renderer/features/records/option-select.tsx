import { type ComboboxItem, type OptionsFilter, Select, type SelectProps } from '@mantine/core'
import { fold } from '../../../electron/domain/text.ts'

const SHOWN = 100

const withoutAccents: OptionsFilter = ({ options, search }) =>
  options.filter((option) => 'label' in option && fold(option.label).includes(fold(search))).slice(0, SHOWN)

interface OptionSelectProps extends Pick<SelectProps, 'label' | 'size' | 'placeholder'> {
  options: readonly (string | ComboboxItem)[] | undefined
  value: string | undefined
  onChange: (value: string | undefined) => void
}

/** One filter's choices. A value that came by a link is shown even when it is not among them. */
export function OptionSelect({ options, value, onChange, label, ...props }: OptionSelectProps) {
  const items = (options ?? []).map((it) => (typeof it === 'string' ? { value: it, label: it } : it))
  if (value && !items.some((item) => item.value === value)) items.push({ value, label: value })
  return (
    <Select
      size="xs"
      placeholder="Qualquer"
      searchable
      comboboxProps={{ position: 'bottom-start', styles: { dropdown: { minWidth: 260 } } }}
      clearable
      label={label}
      clearButtonProps={{ 'aria-label': typeof label === 'string' ? `Limpar ${label}` : 'Limpar' }}
      nothingFoundMessage={options ? 'Nenhuma opção encontrada' : 'Carregando opções...'}
      filter={withoutAccents}
      data={items}
      value={value ?? null}
      onChange={(chosen) => onChange(chosen ?? undefined)}
      {...props}
    />
  )
}
