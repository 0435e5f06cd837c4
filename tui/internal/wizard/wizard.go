// Package wizard guides a person through a solution, one field at a time. It
// keeps the draft in the inbox as it is typed, so that no way out loses it.
package wizard

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"compound/capture"
	"compound/internal/inbox"
	"compound/internal/render"
	"compound/internal/workspace"
	"compound/themes"
)

// Options say what the wizard starts from.
type Options struct {
	Workspace *workspace.Workspace
	Theme     *themes.Theme

	// Entry is the draft to open, and where it is headed. If it has no ID the
	// draft is new, and if it is also blank the inbox's drafts are offered first.
	Entry inbox.Entry
	Force bool // save a near-copy without asking
}

// DoneMsg says that the wizard has ended, and how.
type DoneMsg struct {
	Result *capture.Result // nil if nothing was saved
	Kept   string          // the ID under which the draft waits in the inbox
	Quit   bool            // by ctrl+c, which ends the whole program

	// Unkept is a draft that not even the inbox could take, and Err says why.
	// The caller must show it to the person.
	Unkept *capture.Draft
	Err    error
}

// Model is the wizard. Give Update every message, window sizes included.
type Model struct {
	ctx     context.Context
	options Options
	pens    render.Pens
	width   int
	height  int

	offer *offer // the waiting drafts, until one is chosen

	entry  inbox.Entry // its Draft is the whole solution, also in an update
	before *inbox.Entry
	target target
	keeper *keeper

	steps []step
	at    int
	input input // of steps[at]; nil on the preview

	similar similar
	preview preview
	notice  notice
	task    *task  // the slow thing that is running
	editing string // the file that an editor has open
	done    *DoneMsg
}

// notice is the line above the keys.
type notice struct {
	text string
	bad  bool
}

// New makes a wizard. It fails if the draft has nowhere to go.
func New(ctx context.Context, options Options) (*Model, error) {
	m := &Model{ctx: ctx, options: options, pens: render.PensOf(options.Theme), width: 80, height: 24}
	if err := m.begin(options.Entry); err != nil {
		return nil, err
	}
	if e := options.Entry; e.ID == "" && e.Updates == "" && e.Draft.IsEmpty() {
		m.offer = newOffer(inbox.Of(options.Workspace))
	}
	return m, nil
}

// begin opens a draft at its first step.
func (m *Model) begin(e inbox.Entry) error {
	if e.ID == "" {
		e.ID, e.Source = inbox.NewID(), inbox.Wizard
	}
	t, err := openTarget(m.ctx, m.options.Workspace, e)
	if err != nil {
		return err
	}
	m.keeper = newKeeper(inbox.Of(m.options.Workspace), e)
	e.Draft = t.base.Overlay(e.Draft)
	m.load(e, t)
	return nil
}

func (m *Model) load(e inbox.Entry, t target) {
	m.entry, m.target, m.steps = e, t, stepsFor(t)
	m.similar = similar{}
	m.goTo(0)
}

// Init starts what the first screen needs.
func (m *Model) Init() tea.Cmd { return m.refresh() }

// SetTheme redraws the wizard in another theme.
func (m *Model) SetTheme(theme *themes.Theme) {
	m.options.Theme, m.pens = theme, render.PensOf(theme)
	m.preview.drawn = drawing{}
	m.layOut()
}

// Update handles one message.
func (m *Model) Update(msg tea.Msg) tea.Cmd {
	if m.done != nil {
		return nil
	}
	cmd := m.handle(msg)
	if m.done != nil {
		return cmd
	}
	return tea.Batch(cmd, m.refresh())
}

// refresh starts whatever the last change calls for.
func (m *Model) refresh() tea.Cmd {
	if m.offer != nil {
		return nil
	}
	return tea.Batch(m.keeper.note(m.ctx, m.pending()), m.findSimilar(), m.drawPreview())
}

func (m *Model) handle(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
		m.layOut()
	case tea.KeyPressMsg:
		return m.press(msg)
	case tea.PasteMsg:
		if m.offer == nil && m.task == nil {
			m.edit(msg)
		}
	case tea.MouseWheelMsg:
		m.wheel(msg)
	case keptMsg:
		if msg.err != nil {
			m.fail("the draft is not safe in the inbox", msg.err)
		}
	case similarMsg:
		m.similar.found(msg)
	case drawnMsg:
		m.preview.show(msg)
	case editedMsg:
		m.edited(msg.err)
	case improvedMsg:
		m.improved(msg)
	case savedMsg:
		return m.saved(msg)
	}
	return nil
}

func (m *Model) press(key tea.KeyPressMsg) tea.Cmd {
	name := key.String()
	switch {
	case name == "ctrl+c":
		return m.finish(true)
	case m.task != nil:
		if name == "esc" {
			m.task.cancel()
		}
		return nil
	}
	m.notice = notice{}
	if m.offer != nil {
		return m.pressOffer(name)
	}
	switch name {
	case "esc":
		return m.finish(false)
	case "shift+tab":
		m.goTo(m.at - 1)
	case "ctrl+g":
		return m.improve()
	case "ctrl+t":
		m.takeBack()
	case "ctrl+l":
		m.link()
	case "ctrl+r":
		m.revise()
	default:
		if m.input == nil {
			return m.pressPreview(name)
		}
		return m.pressField(key)
	}
	return nil
}

func (m *Model) pressField(key tea.KeyPressMsg) tea.Cmd {
	switch name := key.String(); {
	case name == "ctrl+s":
		m.goTo(len(m.steps) - 1)
	case name == "ctrl+e" && m.step().isLong():
		return m.openEditor()
	case m.step().field == capture.Title && (name == "up" || name == "down"):
		m.similar.move(name == "down")
	default:
		m.edit(key)
	}
	return nil
}

// edit hands a key or a paste to the field, and copies its text into the draft.
func (m *Model) edit(msg tea.Msg) {
	if m.input == nil {
		return
	}
	was := m.input.value()
	next, err := m.input.update(msg)
	if err != nil {
		m.fail("", err)
	}
	if now := m.input.value(); now != was {
		m.set(m.step().field, now)
	}
	if next {
		m.confirm(m.step().field)
		m.goTo(m.at + 1)
	}
}

func (m *Model) step() step { return m.steps[m.at] }

func (m *Model) goTo(at int) {
	m.at = max(0, min(at, len(m.steps)-1))
	m.input = m.newInput(m.step())
	m.preview.top, m.preview.warned = 0, false
	m.layOut()
}

// goToField reports whether the wizard has a step for the field.
func (m *Model) goToField(f capture.Field) bool {
	at := slices.IndexFunc(m.steps, func(s step) bool { return s.field == f })
	if at >= 0 {
		m.goTo(at)
	}
	return at >= 0
}

// finish leaves the wizard without saving.
func (m *Model) finish(quit bool) tea.Cmd {
	done := m.Close()
	done.Quit = quit
	m.done = &done
	return func() tea.Msg { return done }
}

// Close puts what is not saved into the inbox, and says how the wizard ended.
// Call it when the program ends under the wizard; calling it again is harmless.
func (m *Model) Close() DoneMsg {
	if m.done != nil {
		return *m.done
	}
	if m.task != nil {
		m.task.cancel()
	}
	m.edited(nil)
	pending := m.pending()
	kept, err := m.keeper.close(context.WithoutCancel(m.ctx), pending)
	m.done = &DoneMsg{Kept: kept, Err: err}
	if err != nil {
		masked, _ := pending.Draft.Masked()
		m.done.Unkept = &masked
	}
	return *m.done
}
