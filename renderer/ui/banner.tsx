import { Group, Text } from '@mantine/core'
import type { ReactNode } from 'react'

interface BannerProps {
  color?: string
  action?: ReactNode
  children: ReactNode
}

/** A one-line notice across the window. */
export function Banner({ color = 'yellow', action, children }: BannerProps) {
  const tint = `color-mix(in srgb, var(--mantine-color-${color}-5) 22%, var(--mantine-color-body))`
  return (
    <Group role="status" px="lg" py={6} gap="sm" wrap="nowrap" justify="space-between" bg={tint}>
      <Text component="div" size="sm">
        {children}
      </Text>
      {action}
    </Group>
  )
}
