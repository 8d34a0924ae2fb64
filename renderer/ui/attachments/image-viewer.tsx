import { Button, Group, Modal, Text } from '@mantine/core'
import { useHotkeys } from '@mantine/hooks'
import { IconChevronLeft, IconChevronRight, IconDownload, IconZoomIn, IconZoomOut } from '@tabler/icons-react'
import { useCallback, useState } from 'react'
import type { Attachment } from '../../../electron/domain/attachments/schemas.ts'
import { formatFileSize } from '../format.ts'
import { ErrorState, Loaded } from '../states.tsx'
import { useCall } from '../use-call.ts'
import { saveAttachment } from './actions.ts'
import classes from './attachments.module.css'

function Picture({ name, content }: { name: string; content: Uint8Array<ArrayBuffer> }) {
  const [unreadable, setUnreadable] = useState(false)
  const show = useCallback(
    (image: HTMLImageElement) => {
      const address = (image.src = URL.createObjectURL(new Blob([content])))
      return () => URL.revokeObjectURL(address)
    },
    [content],
  )
  return unreadable ? (
    <ErrorState
      title="Não foi possível mostrar a imagem"
      error="O arquivo está danificado ou não é uma imagem."
    />
  ) : (
    <img ref={show} alt={name} onError={() => setUnreadable(true)} />
  )
}

interface ImageViewerProps {
  images: readonly Attachment[]
  image: Attachment
  onShow(image: Attachment | null): void
}

export function ImageViewer({ images, image, onShow }: ImageViewerProps) {
  const [zoomed, setZoomed] = useState(false)
  const content = useCall(
    'attachmentFiles.image',
    { uuid: image.uuid },
    { gcTime: 0, structuralSharing: false },
  )
  const index = images.findIndex(({ uuid }) => uuid === image.uuid)
  const step = (by: number) => onShow(images.at((index + by) % images.length) ?? image)
  // Zoomed, the arrows move over the picture.
  useHotkeys(
    zoomed
      ? []
      : [
          ['ArrowLeft', () => step(-1)],
          ['ArrowRight', () => step(1)],
        ],
  )

  return (
    <Modal opened size="calc(100vw - 96px)" yOffset={32} title={image.name} onClose={() => onShow(null)}>
      <div
        className={classes.stage}
        data-zoomed={zoomed || undefined}
        role="group"
        aria-label="Imagem"
        tabIndex={0}
      >
        <Loaded query={content}>
          {(data) => <Picture key={image.uuid} name={image.name} content={data} />}
        </Loaded>
      </div>
      <Group mt="sm" gap="xs">
        <Text size="sm" c="dimmed" flex={1}>
          {index + 1} de {images.length} · {formatFileSize(image.size)}
        </Text>
        {images.length > 1 && (
          <>
            <Button variant="default" leftSection={<IconChevronLeft size={16} />} onClick={() => step(-1)}>
              Anterior
            </Button>
            <Button variant="default" rightSection={<IconChevronRight size={16} />} onClick={() => step(1)}>
              Próxima
            </Button>
          </>
        )}
        <Button
          variant="default"
          leftSection={zoomed ? <IconZoomOut size={16} /> : <IconZoomIn size={16} />}
          onClick={() => setZoomed(!zoomed)}
        >
          {zoomed ? 'Ajustar à janela' : 'Tamanho real'}
        </Button>
        <Button
          variant="default"
          leftSection={<IconDownload size={16} />}
          onClick={() => saveAttachment(image)}
        >
          Salvar
        </Button>
      </Group>
    </Modal>
  )
}
