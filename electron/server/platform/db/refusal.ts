const MESSAGES = {
  DATABASE_NEWER:
    'Este banco de dados foi gravado por uma versão mais nova do BIONABIO. Atualize o aplicativo para abri-lo. Nada foi alterado.',
  DATABASE_DAMAGED:
    'O banco de dados está danificado e não pôde ser aberto. Restaure uma cópia de segurança. Nada foi alterado.',
}

/** A database that the server will not open, and has left as it was. */
export class DatabaseRefusal extends Error {
  readonly code: keyof typeof MESSAGES

  constructor(code: keyof typeof MESSAGES, options?: ErrorOptions) {
    super(MESSAGES[code], options)
    this.code = code
  }
}

/** A copy that could not be written. Its message is for the administrator. */
export class BackupFailure extends Error {}
