import { errorCode } from './store.ts'

const AWAY =
  /^(ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENOTFOUND|EAI_AGAIN|25P03|57P0[123]|08\d{3})$/
/** `pg` gives these no code. */
const AWAY_TEXT =
  /^(Connection terminated|timeout exceeded when trying to connect|Client has encountered a connection error)/

export function isDatabaseAway(error: unknown): boolean {
  return AWAY.test(errorCode(error)) || (error instanceof Error && AWAY_TEXT.test(error.message))
}

/** By the error's code or, where `pg` gives none, its text. */
const CAUSES: readonly (readonly [RegExp, string])[] = [
  [
    /^(EACCES|EPERM|EROFS|SQLITE_READONLY|SQLITE_CANTOPEN)/,
    'Sem permissão para ler e gravar na pasta de dados. Se outra conta deste computador a criou, abra o BIONABIO atualizado naquela conta, ou peça a permissão à equipe de TI.',
  ],
  [/^(ENOTDIR|EEXIST|ENOENT)$/, 'O caminho da pasta de dados não leva a uma pasta.'],
  [/^(ENOSPC|EDQUOT|SQLITE_FULL|53100)$/, 'O disco do banco de dados está cheio.'],
  [
    /^SQLITE_IOERR/,
    'O disco falhou ao ler ou gravar o banco de dados. Verifique se ele é local e tem espaço.',
  ],
  [
    /^ERR_INVALID_URL$/,
    'O endereço do PostgreSQL está malformado. Uma senha com símbolos pode ir em PGPASSWORD.',
  ],
  [/^28(000|P01)$|^SASL:/, 'O PostgreSQL recusou o usuário ou a senha. A senha pode ir em PGPASSWORD.'],
  [/^3D000$/, 'Este banco não existe no PostgreSQL. Crie-o antes, com o createdb.'],
  [
    /^(42501|3F000|25006)$/,
    'Este usuário não pode gravar neste banco do PostgreSQL. Ele deve ser o dono do banco.',
  ],
  [/^42P07$/, 'Este banco do PostgreSQL tem tabelas de outro programa. Use um banco vazio.'],
  [/^53300$/, 'O PostgreSQL não aceita mais conexões. Aumente o max_connections dele.'],
  [
    /CERT|^UNABLE_TO_VERIFY|does not support SSL/,
    'Não foi possível fazer uma conexão segura com o PostgreSQL. Verifique o certificado dele e o sslmode.',
  ],
]

/** A failure to open or write a database, worded for whoever runs the server. Any other error is returned as it is. */
export function explainDatabaseFailure(error: unknown): unknown {
  if (!(error instanceof Error)) return error
  const sign = errorCode(error) || error.message
  const cause = isDatabaseAway(error)
    ? 'Não foi possível conectar ao PostgreSQL. Verifique o endereço, a porta e se ele está no ar.'
    : CAUSES.find(([pattern]) => pattern.test(sign))?.[1]
  return cause ? new Error(cause, { cause: error }) : error
}
