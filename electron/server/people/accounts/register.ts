import { SIGNED_KINDS } from '../../../domain/accounts/documents.ts'
import { personSchema } from '../../../domain/accounts/schemas.ts'
import { addError, type FieldErrors } from '../../../domain/catalogue/parse-values.ts'
import { countAttempt } from '../session/throttle.ts'
import { storeFile } from '../../platform/files/files.ts'
import { invalid } from '../../platform/http/errors.ts'
import { deliverToAdministrators } from '../../store/inbox/deliver.ts'
import { canSendMail } from '../../platform/mail/settings.ts'
import { findUserByEmail } from '../users/users.ts'
import { documentIn, readUpload, type Upload } from './uploads.ts'
import type { Routes } from '../../store/calls/routes.ts'

function checkRequest(upload: Upload) {
  const errors: FieldErrors = {}
  const person = personSchema.safeParse({ name: '', email: '', ...upload.texts })
  for (const { path, message } of person.error?.issues ?? []) addError(errors, String(path[0]), message)
  const [adhesion, cession] = SIGNED_KINDS.map((kind) => {
    const document = documentIn(upload, kind, kind)
    if (typeof document !== 'string') return document
    addError(errors, kind, document)
    return null
  })
  if (!person.success || !adhesion || !cession) throw invalid(errors)
  return { ...person.data, adhesion, cession }
}

export const registerRoutes = {
  async 'signUp.send'({ ctx, request, write }) {
    await countAttempt(
      ctx.db,
      [{ key: `sign-up from ${request.ip}`, attempts: 30, seconds: 3600 }],
      'Muitas solicitações de cadastro a partir deste computador. Tente novamente mais tarde.',
    )
    const { name, email, institution, adhesion, cession } = checkRequest(await readUpload(request, 2))
    return write(async (writer) => {
      const waiting = await writer.db
        .selectFrom('sign_ups')
        .select('id')
        .where('email', '=', email)
        .where('status', '=', 'pending')
        .executeTakeFirst()
      if (waiting || (await findUserByEmail(writer.db, email)))
        throw invalid({ email: ['Email inválido ou já registrado'] })
      await writer.db
        .insertInto('sign_ups')
        .values({
          name,
          email,
          institution: institution || null,
          adhesion_file_id: await storeFile(writer, adhesion),
          cession_file_id: await storeFile(writer, cession),
          created_at: writer.now,
        })
        .execute()
      await deliverToAdministrators(writer, {
        kind: 'sign-up',
        subject: `Solicitação de cadastro de ${name}`,
        body: `${name} (${email}) pediu uma conta e enviou os dois termos. A solicitação aguarda análise.`,
        link: '/administracao/cadastros',
      })
      return {
        detail: 'Solicitação enviada!',
        mail: await canSendMail({ read: writer.db, location: ctx.db.location }),
      }
    })
  },
} satisfies Routes
