import { Alert, Button, Group, Text } from '@mantine/core'
import { IconHistory } from '@tabler/icons-react'
import { confirm } from '../confirm.tsx'
import { formatInstant } from '../format.ts'
import { dropDraft, useWorkstation, wantDraft, type WorkstationDraft } from './workstation-store.ts'

export function confirmDiscard(title: string): Promise<boolean> {
  return confirm({
    title: 'Descartar rascunho',
    message: `O que foi digitado em "${title}" será perdido.`,
    confirmLabel: 'Descartar',
    danger: true,
  })
}

interface DraftOfferProps {
  /** Ending in a colon, it stands for every slot that starts with it. */
  slot: string
  /** The draft of the form on screen, which is not offered. */
  id?: string
  onResume?(draft: WorkstationDraft): void
}

/** Offers the latest draft that was left in a form. */
export function DraftOffer({ slot, id, onResume }: DraftOfferProps) {
  const fits = (other: string) => (slot.endsWith(':') ? other.startsWith(slot) : other === slot)
  const draft = useWorkstation(({ drafts }) => drafts.find((it) => fits(it.slot) && it.id !== id))
  if (!draft) return null
  return (
    <Alert role="status" color="yellow" py={6} px="sm">
      <Group gap="xs">
        <IconHistory size={18} />
        <Text size="sm" flex={1}>
          Ficou sem salvar em {formatInstant(draft.savedAt)}: <b>{draft.title}</b>
        </Text>
        <Button
          size="compact-sm"
          onClick={() => {
            wantDraft(draft.id)
            onResume?.(draft)
          }}
        >
          Retomar
        </Button>
        <Button
          size="compact-sm"
          variant="default"
          onClick={async () => (await confirmDiscard(draft.title)) && dropDraft(draft.id)}
        >
          Descartar
        </Button>
      </Group>
    </Alert>
  )
}
