import { Alert, Button, Group, Loader, Stack, Text, ThemeIcon, type AlertProps } from '@mantine/core'
import { IconAlertTriangle, IconInbox } from '@tabler/icons-react'
import type { UseQueryResult } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { errorMessage, hasCode } from '../../electron/domain/app-error.ts'
import type { Icon } from './feature.ts'

function textOf(error: unknown): string {
  return typeof error === 'string' ? error : errorMessage(error)
}

export function LoadingState({
  label = 'Carregando...',
  height = 400,
}: {
  label?: string
  height?: number | string
}) {
  return (
    <Group role="status" justify="center" gap="xs" mih={height}>
      <Loader size={20} />
      <Text size="sm" c="dimmed">
        {label}
      </Text>
    </Group>
  )
}

interface EmptyStateProps {
  title: string
  description?: ReactNode
  icon?: Icon
  color?: string
  /** Buttons. */
  children?: ReactNode
}

export function EmptyState({
  title,
  description,
  icon: Icon = IconInbox,
  color = 'gray',
  children,
}: EmptyStateProps) {
  return (
    <Stack align="center" gap={6} py={48} px="md" ta="center">
      <ThemeIcon size={48} radius="xl" variant="light" color={color} mb={4}>
        <Icon size={26} stroke={1.6} />
      </ThemeIcon>
      <Text fw={600}>{title}</Text>
      {description && (
        <Text component="div" size="sm" c="dimmed" maw={520} style={{ whiteSpace: 'pre-line' }}>
          {description}
        </Text>
      )}
      {children && (
        <Group mt="sm" gap="xs" justify="center">
          {children}
        </Group>
      )}
    </Stack>
  )
}

interface ErrorStateProps {
  /** An error, or a text. */
  error: unknown
  title?: string
  onRetry?: () => unknown
}

export function ErrorState({ error, title = 'Erro ao carregar dados', onRetry }: ErrorStateProps) {
  return (
    <div role="alert">
      <EmptyState title={title} description={textOf(error)} icon={IconAlertTriangle} color="red">
        {onRetry && (
          <Button variant="default" onClick={() => void onRetry()}>
            Tentar novamente
          </Button>
        )}
      </EmptyState>
    </div>
  )
}

/** An inline error, for forms. Renders nothing without one. */
export function ErrorAlert({ error, ...props }: { error: unknown } & AlertProps) {
  if (!error || hasCode(error, 'CANCELLED')) return null
  return (
    <Alert
      color="red"
      p="sm"
      icon={<IconAlertTriangle size={18} />}
      style={{ whiteSpace: 'pre-line' }}
      {...props}
    >
      {textOf(error)}
    </Alert>
  )
}

interface LoadedProps<T> {
  query: UseQueryResult<T>
  height?: number
  children: (data: T) => ReactNode
}

/** A query's three states. Data that is already on screen stays there when a refresh fails. */
export function Loaded<T>({ query, height = 200, children }: LoadedProps<T>) {
  if (query.data !== undefined) return children(query.data)
  return query.isError ? (
    <ErrorState error={query.error} onRetry={query.refetch} />
  ) : (
    <LoadingState height={height} />
  )
}
