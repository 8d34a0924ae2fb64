import type { packagesChannels } from '../../../preload/channels/packages.ts'
import { readChosenFile } from '../../client/chosen-file.ts'
import { FILE_KINDS, type FileKind } from '../../domain/packages/files.ts'
import type { Files } from '../files.ts'
import type { Handlers } from './handler.ts'

const SAVED = {
  package: { ...FILE_KINDS.package, endpoint: 'packages.make', title: 'Salvar o pacote' },
  reply: { ...FILE_KINDS.reply, endpoint: 'packages.makeReply', title: 'Salvar a resposta' },
  workbook: { extension: 'xlsx', label: 'Excel', endpoint: 'packages.workbook', title: 'Salvar a planilha' },
} as const

async function choose(files: Files, kind: FileKind, title: string): Promise<File | null> {
  const { label, extension } = FILE_KINDS[kind]
  const filters = [
    { name: label, extensions: kind === 'reply' ? [extension, 'xlsx', 'xls', 'ods'] : [extension] },
    { name: 'Todos os arquivos', extensions: ['*'] },
  ]
  const chosen = await files.open({ title, filters })
  return chosen && readChosenFile(files.pathOf(chosen.id))
}

export const packagesHandlers: Handlers<typeof packagesChannels> = {
  'packageFiles.save'({ file, code, ...args }, { api, files, signal }) {
    const { endpoint, title, label, extension } = SAVED[file]
    const what = file === 'package' ? '' : file === 'reply' && !args.results ? '-recibo' : '-resultados'
    const fileName = `${code}${what}.${extension}`
    return files.save(
      { title, fileName, filters: [{ name: label, extensions: [extension] }], signal },
      async () => (await api.download(endpoint, args)).stream,
    )
  },

  async 'packageFiles.open'(_args, { api, files }) {
    const file = await choose(files, 'package', 'Abrir o pacote de uma remessa')
    return file && api.call('packages.open', { file })
  },

  async 'packageFiles.openReply'({ uuid }, { api, files }) {
    const file = await choose(files, 'reply', 'Abrir a resposta do destinatário')
    return file && api.call('packages.openReply', { uuid, file })
  },
}
