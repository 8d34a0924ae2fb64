import { Button, Group, Text } from '@mantine/core'
import { notifications } from '@mantine/notifications'
import type { ReactNode } from 'react'
import { errorMessage, hasCode } from '../../electron/domain/app-error.ts'
import type { FileHandle } from '../../preload/channel.ts'
import { appState } from './app-state.ts'
import { call, untilUnlocked } from './call.ts'

const SUCCESS_MS = 6000
const LONG_MS = 12_000

/** News that comes behind the lock screen, such as the end of an import, starts its time at the unlock. */
function show(color: string, message: ReactNode, autoClose: number): void {
  const { locked } = appState().session
  const id = notifications.show({
    // The same text twice shows once.
    id: typeof message === 'string' ? message : undefined,
    color,
    message,
    autoClose: locked ? false : autoClose,
    withBorder: true,
    styles: { description: { color: 'var(--mantine-color-text)', whiteSpace: 'pre-line' } },
  })
  if (locked) void untilUnlocked().then(() => notifications.update({ id, message, autoClose }))
}

export function notifySuccess(message: ReactNode, autoCloseMs = SUCCESS_MS): void {
  show('forest', message, autoCloseMs)
}

export function notifyWarning(message: ReactNode, autoCloseMs = SUCCESS_MS): void {
  show('yellow', message, autoCloseMs)
}

/** Takes an error or a text, after an optional prefix such as 'Erro ao exportar'. A cancellation shows nothing. */
export function notifyError(error: unknown, prefix?: string): void {
  if (hasCode(error, 'CANCELLED')) return
  const message = typeof error === 'string' ? error : errorMessage(error)
  show('red', prefix ? `${prefix}: ${message}` : message, LONG_MS)
}

export function ShowInFolderButton({ file }: { file: FileHandle }) {
  const showInFolder = () => call('files.showInFolder', { id: file.id }).catch(notifyError)
  return (
    <Button size="compact-sm" variant="default" onClick={() => void showInFolder()}>
      Mostrar na pasta
    </Button>
  )
}

export function notifySaved(file: FileHandle): void {
  const message = (
    <Group justify="space-between" gap="xs">
      <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
        Arquivo salvo: {file.name}
      </Text>
      <ShowInFolderButton file={file} />
    </Group>
  )
  show('forest', message, LONG_MS)
}
