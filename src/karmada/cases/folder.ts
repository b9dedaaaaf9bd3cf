/** The names in the folder that Karmada keeps for each kind. */
export const CUSTOMIZATIONS_FILE = 'customizations.yaml'
export const CASES_FOLDER = 'testdata'
