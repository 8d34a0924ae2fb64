import { Combobox, type ComboboxOptionsProps, type TextInputProps } from '@mantine/core'
import type { Ref } from 'react'

/** Takes what `form.getInputProps` gives. A blank is the empty string. */
export interface PickerProps extends Omit<TextInputProps, 'value' | 'defaultValue' | 'onChange'> {
  value?: string | null
  onChange: (value: string) => void
  ref?: Ref<HTMLInputElement>
}

/** The list scrolls by itself, and neither Tab nor a drag of its scrollbar takes the focus from the field. */
export function ScrollingOptions(props: ComboboxOptionsProps) {
  return (
    <Combobox.Options
      tabIndex={-1}
      style={{ overflowY: 'auto' }}
      onMouseDown={(event) => event.preventDefault()}
      {...props}
    />
  )
}
