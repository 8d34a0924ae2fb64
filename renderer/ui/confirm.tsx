import { Button, type ButtonProps, Group, Text } from '@mantine/core'
import { modals } from '@mantine/modals'
import type { ReactNode } from 'react'

interface Question {
  title: string
  message: ReactNode
}

type Choice<T> = { value: T; label: string; focused?: boolean } & ButtonProps

/** Resolves to the value of the button pressed, or to null on Escape or a click outside. */
export function ask<const T>({ title, message }: Question, choices: Choice<T>[]): Promise<T | null> {
  return new Promise((resolve) => {
    const answer = (value: T) => {
      resolve(value)
      modals.close(id)
    }
    const id = modals.open({
      title,
      size: choices.length > 2 ? 520 : 'md',
      zIndex: 400,
      onClose: () => resolve(null),
      children: (
        <>
          <Text component="div" size="sm">
            {message}
          </Text>
          <Group justify="flex-end" mt="lg" gap="xs">
            {choices.map(({ value, label, focused, ...button }) => (
              <Button
                key={label}
                {...button}
                data-autofocus={focused || undefined}
                onClick={() => answer(value)}
              >
                {label}
              </Button>
            ))}
          </Group>
        </>
      ),
    })
  })
}

export interface Confirmation extends Question {
  confirmLabel?: string
  cancelLabel?: string
  danger?: boolean
}

/** Before a dangerous action, Enter cancels. */
export async function confirm({
  confirmLabel,
  cancelLabel,
  danger,
  ...question
}: Confirmation): Promise<boolean> {
  const answer = await ask(question, [
    { value: false, label: cancelLabel ?? 'Cancelar', variant: 'default', focused: danger },
    { value: true, label: confirmLabel ?? 'Confirmar', color: danger ? 'red' : undefined, focused: !danger },
  ])
  return answer === true
}
