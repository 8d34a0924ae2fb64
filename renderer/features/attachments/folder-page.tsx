import { Button, Paper } from '@mantine/core'
import { IconFolderOpen } from '@tabler/icons-react'
import { useState } from 'react'
import type { FolderPreview } from '../../../preload/channels/attachments.ts'
import { useUploads } from '../../ui/attachments/use-uploads.ts'
import { Page } from '../../ui/page.tsx'
import { EmptyState, ErrorAlert } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'
import { FolderFiles } from './folder-files.tsx'

export default function FolderPage() {
  const [folder, setFolder] = useState<FolderPreview | null>(null)
  const choice = useAction('attachmentFiles.chooseFolder', {
    onSuccess: (chosen) => chosen && setFolder(chosen),
  })
  const uploads = useUploads()
  const choose = (
    <Button
      variant={folder ? 'default' : 'filled'}
      leftSection={<IconFolderOpen size={16} />}
      loading={choice.isPending}
      disabled={uploads.progress !== null}
      onClick={() => choice.mutate(undefined)}
    >
      {folder ? 'Escolher outra pasta' : 'Escolher a pasta'}
    </Button>
  )

  return (
    <Page
      title="Anexar uma pasta"
      description={
        folder ? `Pasta: ${folder.name}` : 'Cada arquivo vai para o registro cujo ID está no nome dele.'
      }
      actions={folder && choose}
      width={1200}
    >
      <ErrorAlert error={choice.error} />
      {folder?.files[0] ? (
        <FolderFiles key={folder.files[0].id} files={folder.files} uploads={uploads} />
      ) : (
        <Paper withBorder>
          <EmptyState
            icon={IconFolderOpen}
            title={
              folder
                ? 'Esta pasta não tem arquivos'
                : 'Escolha a pasta com as fotos, os laudos ou as sequências'
            }
            description={
              'O nome do arquivo, ou o da subpasta, deve conter o ID do animal, o número de catálogo, o código da amostra ou do tubo, ou o ID do teste. Por exemplo: MZ-012 dorsal.jpg.\nNada é anexado antes de você conferir.'
            }
          >
            {!folder && choose}
          </EmptyState>
        </Paper>
      )}
    </Page>
  )
}
