//! Which formulas may reach LaTeX as they are. LaTeX can read files and run code, so only listed
//! commands pass.

use crate::text::{is_among, signs, take_tex_piece};

/// LaTeX with amsmath and amssymb has these, and so does MathJax.
const COMMANDS: &str = "\
    alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi \
    rho sigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega \
    le leq leqslant ge geq geqslant ne neq ll gg nleq ngeq approx equiv sim simeq cong propto prec succ \
    preceq succeq in notin ni subset subseteq subsetneq supset supseteq mid nmid parallel perp not \
    pm mp cdot times div ast star circ bullet oplus ominus otimes odot cup cap setminus wedge vee land \
    lor lnot neg bmod pmod mod sum prod int bigcup bigcap bigoplus bigwedge bigvee limits nolimits \
    to gets mapsto rightarrow leftarrow leftrightarrow Rightarrow Leftarrow Leftrightarrow uparrow \
    downarrow longrightarrow longleftarrow Longrightarrow Longleftrightarrow implies iff \
    dots ldots cdots vdots ddots dotsc dotsb infty ell emptyset varnothing forall exists partial nabla \
    angle triangle square prime top bot backslash colon \
    lfloor rfloor lceil rceil langle rangle lvert rvert lVert rVert vert Vert lbrace rbrace lbrack rbrack \
    left middle right big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr \
    min max gcd log lg ln exp sin cos tan cot arcsin arccos arctan sinh cosh tanh lim sup inf det deg \
    dim arg Pr operatorname frac dfrac tfrac cfrac binom dbinom tbinom choose over sqrt \
    bar hat tilde vec dot ddot overline underline widehat widetilde overrightarrow overbrace underbrace \
    overset underset stackrel substack boxed phantom mathbin mathrel mathop \
    mathrm mathit mathbf mathsf mathtt mathcal mathbb mathfrak boldsymbol text textrm textit textbf \
    textsf texttt mbox displaystyle textstyle scriptstyle quad qquad hline";
const ENVIRONMENTS: &str =
    "aligned array bmatrix Bmatrix cases gathered matrix pmatrix smallmatrix vmatrix Vmatrix";

/// The formula as LaTeX. The error is the piece of it that may not pass.
pub fn formula(source: &str) -> Result<String, String> {
    // `^^5c` is another way to write a backslash.
    if source.contains("^^") {
        return Err("^^".into());
    }
    let (mut latex, mut rest, mut open) = (String::new(), source, Vec::new());
    while let Some(character) = rest.chars().next()
        && let Some(piece) = take_tex_piece(&mut rest)
    {
        let environment = |command| {
            let name = piece.strip_prefix(command)?.strip_prefix('{')?.strip_suffix('}')?;
            is_among(ENVIRONMENTS, name).then_some(name)
        };
        let opened = environment("\\begin").or((piece == "{").then_some("{"));
        let closed = environment("\\end").or((piece == "}").then_some("{"));
        open.extend(opened);
        let is_fine = match character {
            _ if opened.is_some() => true,
            _ if closed.is_some() => open.pop() == closed,
            '&' => open.iter().any(|name| *name != "{"),
            '\\' if piece.len() == 2 => "\\{}|,:;! \n#$%&_".contains(&piece[1..]),
            '\\' => is_among(COMMANDS, &piece[1..]) || is_among("\\lt \\gt", piece),
            _ => character != '$' && (character.is_whitespace() || !character.is_control()),
        };
        if !is_fine {
            return Err(piece.into());
        }
        latex += &match (piece, symbol(character)) {
            ("\\lt", _) => "<".into(),
            ("\\gt", _) => ">".into(),
            ("−", _) => "-".into(),
            ("%" | "#", _) => format!("\\{piece}"),
            (_, Some(command)) => format!("{command} "),
            _ => piece.into(),
        };
    }
    if open.is_empty() { Ok(latex) } else { Err("\\begin".into()) }
}

/// The command for a sign that exists only in formulas.
pub fn symbol(sign: char) -> Option<String> {
    // The text fonts have Latin-1 and punctuation.
    if sign <= 'ÿ' || sign == '…' {
        return None;
    }
    signs().find(|(_, known)| known.starts_with(sign)).map(|(name, _)| format!("\\{name}"))
}
