import { shell } from 'electron'
import { AppError } from '../domain/app-error.ts'

/** Other schemes can start programs or open files, and content that administrators edit holds links. */
export async function openLink(address: string): Promise<void> {
  const url = URL.parse(address)
  if (url?.protocol !== 'https:' && url?.protocol !== 'mailto:')
    throw new AppError('LINK_REFUSED', 'Só é possível abrir endereços https:// e de e-mail.')
  await shell.openExternal(url.href).catch(() => {
    throw new AppError('LINK_FAILED', 'Nenhum programa deste computador conseguiu abrir o endereço.')
  })
}
