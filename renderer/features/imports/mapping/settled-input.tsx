import { useState, type ComponentProps } from 'react'
import { ValueInput } from '../value-input.tsx'

type SettledInputProps = Omit<ComponentProps<typeof ValueInput>, 'value' | 'onChange'> & {
  value: string
  onSettle: (value: string) => void
}

/** Reports its text on Enter, on a choice or on leaving: each change to a mapping draws every column again. */
export function SettledInput({ value, onSettle, ...props }: SettledInputProps) {
  const [typed, setTyped] = useState<string | null>(null)
  function settle(text: string | null): void {
    setTyped(null)
    if (text !== null && text.trim() !== value) onSettle(text.trim())
  }
  return (
    <ValueInput
      {...props}
      value={typed ?? value}
      onChange={setTyped}
      onOptionSubmit={settle}
      onBlur={() => settle(typed)}
      onKeyDown={(event) => event.key === 'Enter' && settle(typed)}
    />
  )
}
