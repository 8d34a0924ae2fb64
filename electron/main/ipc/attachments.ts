import { basename, join } from 'node:path'
import type { attachmentsChannels } from '../../../preload/channels/attachments.ts'
import { uploadAttachment } from '../../client/attachments.ts'
import { readDownload } from '../../client/replies.ts'
import { diskName } from '../../domain/attachments/file-types.ts'
import { ATTACHMENT_MAX_BYTES } from '../../domain/attachments/schemas.ts'
import { filesInFolder } from '../attachments/folder.ts'
import { openAttachment } from '../attachments/open.ts'
import type { Handlers } from './handler.ts'

export const attachmentsHandlers: Handlers<typeof attachmentsChannels> = {
  'attachmentFiles.choose': (_args, { files }) => files.openSeveral({ title: 'Anexar arquivos' }),

  async 'attachmentFiles.chooseFolder'(_args, { api, files }) {
    const folder = await files.chooseFolder({ title: 'Pasta com os arquivos a anexar' })
    if (!folder) return null
    const found = await Promise.all(
      (await filesInFolder(folder)).map(async (path) => ({
        ...(await files.register(join(folder, path))),
        path,
      })),
    )
    const matches = await api.call('attachments.match', {
      files: found.map(({ path, size }) => ({ path, size })),
    })
    const candidates = new Map(matches.map((match) => [match.path, match.candidates]))
    return {
      name: basename(folder),
      files: found.map((file) => ({ ...file, candidates: candidates.get(file.path) ?? [] })),
    }
  },

  'attachmentFiles.upload': ({ fileId, ...holder }, { api, files, desktop }) =>
    desktop.busy.during('envio de anexos', () => uploadAttachment(api, holder, files.pathOf(fileId))),

  // A copy of its own: a small Buffer is a view of memory that holds other things too.
  'attachmentFiles.image': async (args, { api }) =>
    new Uint8Array(await readDownload(await api.download('attachments.content', args), ATTACHMENT_MAX_BYTES)),

  async 'attachmentFiles.open'(args, { api, desktop }) {
    const reader = desktop.session.current?.signal
    await openAttachment(await api.download('attachments.content', args), reader)
  },

  'attachmentFiles.save': ({ uuid, name }, { api, files, signal }) =>
    files.save(
      { title: 'Salvar anexo', fileName: diskName(name), signal },
      async () => (await api.download('attachments.content', { uuid })).stream,
    ),
}
