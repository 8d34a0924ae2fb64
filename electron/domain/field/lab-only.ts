/** The extras whose screens a field copy hides: it lacks their data. Without the pools, a prevalence would be wrong. */
export const LAB_CAPABILITIES: readonly string[] = [
  'admin',
  'backups',
  'checklists',
  'duties',
  'inbox',
  'laboratory-admin',
  'packages',
  'password-reset',
  'pools',
  'prevalence',
  'result-reports',
  'runs',
  'shipments',
  'sign-up-templates',
  'surveillance',
]

export const NOT_ON_A_COPY = 'Isto não se faz em uma cópia de campo. Volte ao laboratório antes.'
