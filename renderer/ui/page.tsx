import { Box, Group, Paper, Stack, Text, Title } from '@mantine/core'
import type { ReactNode } from 'react'
import { Brand } from './brand.tsx'

interface HeadingProps {
  title: ReactNode
  description?: ReactNode
  actions?: ReactNode
}

export function PageHeader({ title, description, actions, order = 1 }: HeadingProps & { order?: 1 | 2 | 3 }) {
  return (
    <Group justify="space-between" gap="xs">
      <Box flex={description ? '1 1 260px' : '1 1 auto'}>
        <Title order={order}>{title}</Title>
        {description && (
          <Text size="sm" c="dimmed">
            {description}
          </Text>
        )}
      </Box>
      {actions && <Group gap="xs">{actions}</Group>}
    </Group>
  )
}

/** A page's margins and heading. Without `width` it fills the window. */
export function Page({
  width,
  children,
  ...heading
}: HeadingProps & { width?: number; children: ReactNode }) {
  return (
    <Stack w="100%" maw={width} mx="auto" px="lg" py="md" gap="sm" flex={1}>
      <PageHeader {...heading} />
      {children}
    </Stack>
  )
}

/** A titled, bordered block of a page. */
export function Panel({ children, ...heading }: HeadingProps & { children: ReactNode }) {
  return (
    <Paper component="section" withBorder p="md">
      <Stack gap="sm">
        <PageHeader order={2} {...heading} />
        {children}
      </Stack>
    </Paper>
  )
}

interface CardPageProps extends Omit<HeadingProps, 'actions'> {
  width?: number
  children: ReactNode
}

/** A single centred card, as for signing in. */
export function CardPage({ title, description, width = 420, children }: CardPageProps) {
  return (
    <Stack flex={1} align="center" justify="center" p="md">
      <Paper withBorder shadow="xs" p="xl" w="100%" maw={width}>
        <Stack>
          <PageHeader title={title} description={description} />
          {children}
        </Stack>
      </Paper>
    </Stack>
  )
}

/** A card that has the window to itself, outside the shell. */
export function StandalonePage(props: CardPageProps) {
  return (
    <Stack component="main" mih="100vh" justify="center" gap={0} py="md">
      <Group justify="center">
        <Brand size={40} />
      </Group>
      <div>
        <CardPage {...props} />
      </div>
    </Stack>
  )
}
