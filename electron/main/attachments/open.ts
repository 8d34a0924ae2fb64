import type { Download } from '../../client/replies.ts'
import { AppError } from '../../domain/app-error.ts'
import { diskName, HEAD_BYTES, isWhatItsNameSays } from '../../domain/attachments/file-types.ts'
import { openDocument } from '../opened-copies.ts'

async function* ifSafeToOpen(name: string, stream: Download['stream']): AsyncGenerator<Uint8Array> {
  let head: Buffer = Buffer.alloc(0)
  function requireSafe(): void {
    if (!isWhatItsNameSays(name, head))
      throw new AppError(
        'INVALID_FILE_TYPE',
        `Por segurança, o BIONABIO não abre "${name}": o tipo não é aceito ou o conteúdo não corresponde ao nome. Você pode salvá-lo.`,
      )
  }
  for await (const chunk of stream) {
    if (head.length < HEAD_BYTES) head = Buffer.concat([head, chunk])
    if (head.length >= HEAD_BYTES) requireSafe()
    yield chunk
  }
  requireSafe()
}

/** Decided here, by the name that the copy gets and by its bytes: neither the window nor the server is trusted with it. */
export function openAttachment(
  { fileName, stream }: Download,
  reader: AbortSignal | undefined,
): Promise<void> {
  const name = diskName(fileName ?? '')
  return openDocument({ name, content: ifSafeToOpen(name, stream) }, reader)
}
