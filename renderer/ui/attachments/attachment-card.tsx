import { ActionIcon, Menu, Paper, Text, UnstyledButton } from '@mantine/core'
import { IconDotsVertical, IconFile, IconFileAlert, IconFileText, IconPhoto } from '@tabler/icons-react'
import { canOpen, isImage } from '../../../electron/domain/attachments/file-types.ts'
import type { Attachment } from '../../../electron/domain/attachments/schemas.ts'
import { confirm } from '../confirm.tsx'
import { formatFileSize, formatInstant } from '../format.ts'
import { notifyError } from '../notify.tsx'
import { useAction } from '../use-call.ts'
import { openAttachment, saveAttachment } from './actions.ts'
import classes from './attachments.module.css'
import { useThumbnail } from './use-thumbnail.ts'
import { OUTDATED_BY_ATTACHMENTS } from './use-uploads.ts'

/** What a click on the card does. */
function mainAction({ name, available }: Attachment, view: () => void) {
  if (!available) return { verb: 'Salvar', Icon: IconFileAlert, run: saveAttachment }
  if (isImage(name)) return { verb: 'Ver', Icon: IconPhoto, run: view }
  return canOpen(name)
    ? { verb: 'Abrir', Icon: IconFileText, run: openAttachment }
    : { verb: 'Salvar', Icon: IconFile, run: saveAttachment }
}

export function AttachmentCard({ attachment, onView }: { attachment: Attachment; onView: () => void }) {
  const { uuid, name, size, available, awaited, created_at } = attachment
  const absence = awaited ? 'O arquivo virá numa sincronização' : 'Arquivo ausente: anexe-o de novo'
  const thumbnail = useThumbnail(attachment)
  const removal = useAction('attachments.remove', {
    invalidates: OUTDATED_BY_ATTACHMENTS,
    onError: (error) => notifyError(error),
  })
  const { verb, Icon, run } = mainAction(attachment, onView)

  async function remove(): Promise<void> {
    const message = `"${name}" sai deste registro. A remoção pode ser desfeita em Atividade.`
    if (await confirm({ title: 'Remover o anexo?', message, confirmLabel: 'Remover', danger: true }))
      removal.mutate({ uuid })
  }

  return (
    <Paper component="li" withBorder className={classes.card}>
      <UnstyledButton
        className={classes.face}
        aria-label={`${verb}: ${name}`}
        title={`${name}\nAnexado em ${formatInstant(created_at)}`}
        disabled={!available}
        onClick={() => run(attachment)}
      >
        <span className={classes.picture}>
          {thumbnail ? <img src={thumbnail} alt="" /> : <Icon size={24} stroke={1.5} />}
        </span>
        <span className={classes.words}>
          <Text span size="xs" fw={500} lineClamp={2}>
            {name}
          </Text>
          <Text span size="xs" c={available || awaited ? 'dimmed' : 'var(--mantine-color-error)'}>
            {available ? formatFileSize(size) : absence}
          </Text>
        </span>
      </UnstyledButton>
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon
            variant="subtle"
            color="gray"
            className={classes.screenOnly}
            aria-label={`Ações: ${name}`}
          >
            <IconDotsVertical size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {available && canOpen(name) && (
            <Menu.Item onClick={() => openAttachment(attachment)}>Abrir em outro programa</Menu.Item>
          )}
          {available && <Menu.Item onClick={() => saveAttachment(attachment)}>Salvar como…</Menu.Item>}
          <Menu.Item color="red" onClick={() => void remove()}>
            Remover
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </Paper>
  )
}
