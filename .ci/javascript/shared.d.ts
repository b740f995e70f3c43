// The exports of `shared.js`, which cli/web/common/pages.py assembles from the replay's scripts.

declare const _byId: typeof byId;
declare const _element: typeof element;
declare const _recall: typeof recall;
declare const _remember: typeof remember;
declare const _changeTheme: typeof changeTheme;

export { _byId as byId, _element as element, _recall as recall, _remember as remember, _changeTheme as changeTheme };
