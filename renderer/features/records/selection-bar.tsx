import { Button, CloseButton, Group, Paper, Text } from '@mantine/core'
import { Link } from 'react-router-dom'
import type { ListedRecord } from '../../../electron/domain/records/schemas.ts'
import { CorrectMenu } from '../../ui/corrections/correct-menu.tsx'
import { counted, formatCount } from '../../ui/format.ts'
import { testRunLink } from '../../ui/deposit-links.ts'
import { PrintMenu } from '../tubes/print-menu.tsx'
import type { Dialog } from './record-dialogs.tsx'
import type { Selection } from './use-selection.ts'

interface SelectionBarProps {
  selection: Selection
  unsampled: boolean
  /** The rows on screen. */
  listed: ListedRecord[]
  open: (dialog: Dialog) => void
}

/** What can be done to several records at once. */
export function SelectionBar({ selection: { ids, has, clear }, unsampled, listed, open }: SelectionBarProps) {
  if (ids.length === 0) return null
  const elsewhere = ids.length - listed.filter(has).length
  return (
    <Paper
      role="toolbar"
      aria-label="Ações para a seleção"
      withBorder
      shadow="md"
      px="sm"
      py={6}
      pos="sticky"
      bottom={46}
      mx="auto"
      style={{ zIndex: 5 }}
    >
      <Group gap="xs">
        <Text size="sm" fw={600} mr="xs">
          {counted(ids.length, 'selecionado')}
          {elsewhere > 0 && ` (${formatCount(elsewhere)} fora desta página)`}
        </Text>
        {!unsampled && (
          <Button size="xs" component={Link} to={testRunLink(ids)}>
            Registrar corrida de testes
          </Button>
        )}
        <Button
          size="xs"
          variant="default"
          onClick={() => open({ name: 'species', ...(unsampled ? { hostIds: ids } : { recordIds: ids }) })}
        >
          Corrigir espécie
        </Button>
        <CorrectMenu size="xs" ids={ids} unsampled={unsampled} />
        {!unsampled && (
          <Button
            size="xs"
            variant="default"
            onClick={() => open({ name: 'export', filter: { ids: ids.join(',') } })}
          >
            Exportar seleção
          </Button>
        )}
        {!unsampled && <PrintMenu label="Imprimir seleção" filter={{ ids: ids.join(',') }} />}
        <CloseButton aria-label="Limpar seleção" title="Limpar seleção" onClick={clear} />
      </Group>
    </Paper>
  )
}
