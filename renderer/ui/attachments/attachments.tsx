import { Button, Group, Stack, Text } from '@mantine/core'
import { IconPaperclip } from '@tabler/icons-react'
import { type DragEvent, useState } from 'react'
import { Link } from 'react-router-dom'
import { errorMessage } from '../../../electron/domain/app-error.ts'
import { isImage } from '../../../electron/domain/attachments/file-types.ts'
import { type Attachment, type Holder, sizeProblem } from '../../../electron/domain/attachments/schemas.ts'
import type { FileHandle } from '../../../preload/channel.ts'
import { useCapability } from '../app-state.ts'
import { call, droppedFile } from '../call.ts'
import { notifyError } from '../notify.tsx'
import { ErrorAlert } from '../states.tsx'
import { useCall } from '../use-call.ts'
import { AttachmentCard } from './attachment-card.tsx'
import classes from './attachments.module.css'
import { ImageViewer } from './image-viewer.tsx'
import { UploadProgress } from './upload-progress.tsx'
import { useUploads } from './use-uploads.ts'

interface AttachmentsProps extends Holder {
  /** For a sample or a test among others: no frame and no hint. */
  compact?: boolean
}

function Files({ compact, ...holder }: AttachmentsProps) {
  const list = useCall('attachments.list', holder)
  const uploads = useUploads()
  const [isOver, setOver] = useState(false)
  const [viewed, setViewed] = useState<Attachment | null>(null)
  const attachments = list.data ?? []

  async function attach(files: readonly FileHandle[]): Promise<void> {
    // A notice, since the page may have been left by then.
    const report = (file: FileHandle, problem: string | null): boolean => {
      if (problem) notifyError(problem, `"${file.name}" não foi anexado`)
      return !problem
    }
    const fitting = files.filter((file) => report(file, sizeProblem(file.size)))
    if (fitting.length > 0)
      await uploads.send(
        fitting.map((file) => ({ file, holder })),
        report,
      )
  }

  async function drop(dropped: File[]): Promise<void> {
    if (uploads.progress) return notifyError('Aguarde o fim do envio para anexar outros arquivos.')
    const files = await Promise.all(
      dropped.map((file) => droppedFile(file).catch((error: unknown) => notifyError(errorMessage(error)))),
    )
    await attach(files.flatMap((file) => file ?? []))
  }

  function onDrag(event: DragEvent): void {
    if (!event.dataTransfer.types.includes('Files')) return
    event.preventDefault()
    event.stopPropagation()
    setOver(event.type === 'dragover')
    if (event.type === 'drop') void drop([...event.dataTransfer.files])
  }

  return (
    <>
      <Stack
        role="group"
        aria-label="Anexos"
        gap="xs"
        className={classes.zone}
        mod={{ compact, over: isOver }}
        onDragOver={onDrag}
        onDragLeave={onDrag}
        onDrop={onDrag}
      >
        <ErrorAlert error={list.error} />
        {attachments.length > 0 && (
          <ul className={classes.cards}>
            {attachments.map((attachment) => (
              <AttachmentCard
                key={attachment.uuid}
                attachment={attachment}
                onView={() => setViewed(attachment)}
              />
            ))}
          </ul>
        )}
        <UploadProgress uploads={uploads} />
        <Group gap="xs" className={classes.screenOnly}>
          <Button
            size={compact ? 'compact-xs' : 'xs'}
            variant={compact ? 'subtle' : 'default'}
            leftSection={<IconPaperclip size={14} />}
            disabled={uploads.progress !== null}
            onClick={() => void call('attachmentFiles.choose').then(attach, notifyError)}
          >
            Anexar arquivos
          </Button>
          {!compact && (
            <>
              <Text size="xs" c="dimmed" flex="1 1 160px">
                ou solte-os aqui. Até 100 MB cada.
              </Text>
              <Button size="compact-xs" variant="subtle" component={Link} to="/anexos">
                Anexar uma pasta
              </Button>
            </>
          )}
        </Group>
      </Stack>
      {viewed && (
        <ImageViewer
          images={attachments.filter(({ name, available }) => available && isImage(name))}
          image={viewed}
          onShow={setViewed}
        />
      )}
    </>
  )
}

/** The files of one host, sample or test. Show it to owners alone: the server refuses anyone else. */
export function Attachments(props: AttachmentsProps) {
  return useCapability('attachments') ? <Files key={props.uuid} {...props} /> : null
}
