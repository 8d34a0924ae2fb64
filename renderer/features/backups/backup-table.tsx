import { Button, Table, Text, VisuallyHidden } from '@mantine/core'
import { BACKUP_REASONS, type Copy } from '../../../electron/domain/backups/schemas.ts'
import { formatFileSize, formatInstant } from '../../ui/format.ts'
import { describeAge } from './age.ts'
import type { Restorer } from './use-restore.tsx'

export function BackupTable({ backups, restorer }: { backups: Copy[]; restorer?: Restorer }) {
  if (backups.length === 0)
    return (
      <Text size="sm" c="dimmed">
        Nenhuma cópia foi encontrada na pasta de cópias.
      </Text>
    )
  return (
    <Table>
      <Table.Thead>
        <Table.Tr>
          <Table.Th>Feita em</Table.Th>
          <Table.Th>Idade</Table.Th>
          <Table.Th>Tipo</Table.Th>
          <Table.Th ta="right">Tamanho</Table.Th>
          {restorer && (
            <Table.Th>
              <VisuallyHidden>Ações</VisuallyHidden>
            </Table.Th>
          )}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {backups.map(({ name, made_at, reason, size }) => (
          <Table.Tr key={name}>
            <Table.Td>{formatInstant(made_at)}</Table.Td>
            <Table.Td>{describeAge(made_at)}</Table.Td>
            <Table.Td>{BACKUP_REASONS[reason]}</Table.Td>
            <Table.Td ta="right">{formatFileSize(size)}</Table.Td>
            {restorer && (
              <Table.Td ta="right">
                <Button
                  size="compact-sm"
                  variant="default"
                  disabled={restorer.busy}
                  aria-label={`Restaurar a cópia de ${formatInstant(made_at)}`}
                  onClick={() => void restorer.restoreListed({ name, made_at })}
                >
                  Restaurar
                </Button>
              </Table.Td>
            )}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  )
}
