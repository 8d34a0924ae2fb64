import { Alert, Button, Group, Text } from '@mantine/core'
import { IconTag } from '@tabler/icons-react'
import { Suspense, useState } from 'react'
import { Link } from 'react-router-dom'
import { counted } from '../../../electron/domain/counts.ts'
import { LabelDialog } from '../labels/labels-button.tsx'
import type { Plan } from './plan.ts'
import type { Saved } from './use-save.ts'

export function describeCounts({ hosts, samples, tubes }: Plan['counts']): string {
  return `${counted(hosts, 'animal', 'animais')}, ${counted(samples, 'amostra')} e ${counted(tubes, 'tubo')}`
}

export function SavedNotice({ saved: { counts, batches }, onClose }: { saved: Saved; onClose: () => void }) {
  const [printing, setPrinting] = useState<number[] | null>(null)
  return (
    <Alert
      role="status"
      color="forest"
      py={6}
      withCloseButton
      closeButtonLabel="Fechar o aviso"
      onClose={onClose}
    >
      <Group gap="xs">
        <Text size="sm" fw={600}>
          Grade salva: {describeCounts(counts)}.
        </Text>
        {batches.map((ids, at) => (
          <Button
            key={at}
            size="compact-sm"
            leftSection={<IconTag size={16} />}
            autoFocus={at === 0}
            onClick={() => setPrinting(ids)}
          >
            {batches.length > 1 ? `Etiquetas, lote ${at + 1}` : 'Imprimir etiquetas'}
          </Button>
        ))}
        <Button component={Link} to="/registros" size="compact-sm" variant="default">
          Ver os registros
        </Button>
      </Group>
      <Suspense>
        {printing && <LabelDialog source={{ ids: printing.join() }} onClose={() => setPrinting(null)} />}
      </Suspense>
    </Alert>
  )
}
