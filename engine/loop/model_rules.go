package loop

// Rules are the rules of a run on which the dialects differ. The zero value holds those of a YAML loop.
type Rules struct {
	// AnswerLeavesFile says that only an answer check writes into a question's file. The answer is in the run's record in any case.
	AnswerLeavesFile bool
	// QuestionsNeedOutcome says that new questions are taken up only with a document whose status is one of the node's outcomes.
	QuestionsNeedOutcome bool
	// StopOpensWithQuestions says that a run comes to a stop although questions are pending. It ends there only after the answers.
	StopOpensWithQuestions bool
	// DeletedAnswerIsUnfrozen says that an answered question is no longer watched once a human move has found its file deleted.
	DeletedAnswerIsUnfrozen bool

	// FailedEntryCheckIsFix says that if a check gives no verdict when a result enters a node, the agent is sent back with the reason.
	FailedEntryCheckIsFix bool
	// RefusedMoveKeepsStatus says that a dispatch whose document was accepted closes with its status, even if its edge cannot be taken.
	RefusedMoveKeepsStatus bool

	// ApprovalNeedsIntactFreezes says that no approval is taken while any frozen file has changed, even one that it would unfreeze.
	ApprovalNeedsIntactFreezes bool
	// ApprovalGuardsMayWrite says that an approval freezes its files as the guards have left them.
	ApprovalGuardsMayWrite bool
	// DecisionTargetDropsFreeze says that a decision drops its own gate's freeze exactly if any human move to its target would.
	DecisionTargetDropsFreeze bool
	// DecisionDropsOnlyWithFreeze says that a human move into a gate leaves its last decision in force if the gate holds no file frozen.
	DecisionDropsOnlyWithFreeze bool
}
