import { Button } from '@mantine/core'

interface RowButtonsProps {
  /** Tells a screen reader which row the buttons belong to. */
  name: string | null
  onEdit(): void
  onRemove(): unknown
}

export function RowButtons({ name, onEdit, onRemove }: RowButtonsProps) {
  return (
    <>
      <Button size="xs" variant="default" aria-label={`Editar: ${name}`} onClick={onEdit}>
        Editar
      </Button>
      <Button
        size="xs"
        variant="subtle"
        color="red"
        aria-label={`Excluir: ${name}`}
        onClick={() => void onRemove()}
      >
        Excluir
      </Button>
    </>
  )
}
